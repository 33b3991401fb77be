"""What the commands on sentences and documents make of the selection."""

from collections.abc import Callable
from functools import partial

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui import queueing
from corpusgui.gui.desk import Desk
from corpusgui.gui.plans import Act, Choice, Plan, Question, Target, matching
from corpusgui.model import edits
from corpusgui.model.layers import Meta
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import text_of

_TRIAL_ID = "trial"


def split(at: Target) -> Plan:
    desk, token = at.desk, at.token
    first, second = edits.split_sentence(at.sentence, token)

    def work(number: int) -> None:
        queueing.require_words(at.sentence, desk.corpus.sentence(number))
        desk.corpus.split_sentence(number, token)

    return Act(
        lambda: desk.act(tr("Split the sentence before {}", quoted(at.sentence.words[token])), work, at.place),
        lambda: desk.why_not_as(at.place, [first, _named(at, second)]),
    )


def join(at: Target) -> Plan:
    desk = at.desk
    view, number = desk.numbering.view, at.place.number(desk.numbering)
    if number + 1 >= desk.numbering.document_around(number)[1]:
        raise Refused(tr("This is the last sentence of its document."))

    def why_not() -> str:
        following = list(view.sentences([number + 1]))
        return desk.why_not_as(at.place, edits.join_sentences(at.sentence, *following), following)

    return Act(lambda: desk.act(tr("Joined the sentence with the next"), desk.corpus.join_sentences, at.place), why_not)


def insert(at: Target, before: bool = False) -> Plan:
    desk = at.desk

    def then(choice: Choice) -> Plan:
        words = choice.value.split()
        new = _named(at, edits.new_sentence(words, at.sentence))

        def work(number: int) -> int:
            desk.corpus.insert_sentence(number, words, before)
            return desk.corpus.view.index.id_of(number + (not before))

        def done(identifier: int) -> None:
            number = desk.numbering.index.number_of(identifier)
            if number is not None and desk.place and desk.place.id == at.place.id:
                desk.show(number, token=0)

        return Act(
            lambda: desk.act(tr("Inserted a sentence"), work, at.place, done),
            lambda: desk.why_not_as(at.place, [new, at.sentence] if before else [at.sentence, new]),
        )

    return Question(tr("Words of the new sentence, with spaces"), then, is_wide=True)


def delete(at: Target) -> Plan:
    desk, name = at.desk, tr("Deleted the sentence {}", quoted(text_of(at.sentence)))
    return Act(lambda: desk.act(name, desk.corpus.delete_sentence, at.place), lambda: desk.why_not_as(at.place, []))


def metadata(at: Target, name: str = "") -> Plan:
    def put(name: str, value: str | None) -> Plan:
        return at.edit(
            lambda s: edits.set_metadata(s, name, value),
            tr("Set the sentence's {}", name) if value else tr("Remove the sentence's {}", name),
        )

    return _field(tr("sentence"), at.sentence.meta, name, put)


def document_metadata(at: Target, name: str = "") -> Plan:
    desk = at.desk
    document = _document(desk, at.place.number(desk.numbering))

    def put(name: str, value: str | None) -> Plan:
        def work(number: int) -> None:
            desk.corpus.set_document_metadata(_document(desk, number), name, value)

        title = tr("Set the document's {}", name) if value else tr("Remove the document's {}", name)
        return Act(
            lambda: desk.act(title, work, at.place),
            lambda: desk.corpus.why_not_described(document, name, value),
        )

    return _field(tr("document"), desk.numbering.view.catalog.document(document).meta, name, put)


def _document(desk: Desk, number: int) -> int:
    return int(desk.corpus.view.catalog.documents_of([number])[0])


def _field(owner: str, meta: Meta, name: str, put: Callable[[str, str | None], Plan]) -> Plan:
    known = {key: value for key, value in meta if value is not None}

    def value_of(key: str) -> Plan:
        current = known.get(key, "")
        return Question(
            tr("The {}'s {}", owner, key),
            lambda choice: put(key, choice.value or None),
            current=current,
            removal=tr("(remove it)") * bool(current),
            is_wide=True,
        )

    names = [Choice(key, key, value[:30]) for key, value in known.items()]
    prompt = tr("Which field of the {}? Type a name for a new one", owner)
    return (
        value_of(name)
        if name
        else Question(prompt, lambda c: value_of(c.value), partial(matching, names), "last", is_wide=True)
    )


def _named(at: Target, sentence: Sentence) -> Sentence:
    """The corpus gives the real id."""
    return edits.with_id(sentence, _TRIAL_ID) if at.sentence.id else sentence
