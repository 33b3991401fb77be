"""What the commands on spans, links, groups and phrases make of the selection."""

from collections.abc import Callable, Sequence
from functools import partial

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui import values
from corpusgui.gui.cells import Cell, words_of
from corpusgui.gui.items import KINDS, phrase_tokens
from corpusgui.gui.plans import Act, Choice, Plan, Question, Target, among, one_of, why_not
from corpusgui.model import edits
from corpusgui.model.sentence import Sentence


def select_item(at: Target) -> Plan:
    cell = at.cell
    items = at.items(KINDS)
    if not items:
        raise Refused(tr("There is no span, link, group, phrase or other item at this word."))
    options = (
        (
            Choice(str(n), f"{own.value(at.sentence) or tr('(no label)')}: {own.subject(at.sentence)}", own.title),
            partial(_select, at, own),
        )
        for n, own in enumerate(items, 1)
        if own != cell or len(items) == 1
    )
    return one_of(tr("Select which?"), options, "")


def _select(at: Target, cell: Cell) -> Act:
    return Act(lambda: at.desk.select(cell))


def _labelled(at: Target, kind: str, subject: str, edit: Callable[[Sentence, str], Sentence]) -> Question:
    title = KINDS[kind].title

    def then(choice: Choice) -> Plan:
        return at.edit(
            lambda sentence: edit(sentence, choice.value), tr("Add the {} {}: {}", title, choice.value, subject)
        )

    return values.label(at, kind, tr("Label of the {} {}", title, subject), then)


def _shown(sentence: Sentence, runs: Sequence[range], between: str = "") -> str:
    return between.join(quoted(words_of(sentence, run), 20) for run in runs)


def add_span(at: Target) -> Question:
    run = at.run
    return _labelled(at, "span", _shown(at.sentence, [run]), lambda s, own: edits.add_span(s, run.start, run.stop, own))


def fit_span(at: Target) -> Plan:
    """A span that overlaps the selected words gets just those."""
    words = [cell.node for cell in at.cells if cell.is_token] or list(at.run)
    start, end = min(words), max(words) + 1

    def fitted(number: int) -> Plan:
        name = tr("Fit the span to {}", _shown(at.sentence, [range(start, end)]))
        return at.edit(lambda s: edits.set_span(s, number, start=start, end=end), name)

    chosen = [cell.node for cell in at.cells if cell.kind == "span"]
    options = (
        (_span_choice(at.sentence, n), partial(fitted, n))
        for n, span in enumerate(at.sentence.spans)
        if (n in chosen if chosen else span.start < end and start < span.end) and span[2:4] != (start, end)
    )
    return one_of(tr("Which span?"), options, tr("Select the words that the span should have. They must overlap it."))


def _span_choice(sentence: Sentence, number: int) -> Choice:
    span = sentence.spans[number]
    return Choice(span.id, words_of(sentence, range(span.start, span.end)), span.label)


def link(at: Target) -> Plan:
    """Finishes the link that was started. Or links two selected things, or else starts a link."""
    desk, runs = at.desk, at.runs
    if desk.link_start is None:
        if len(runs) == 2:
            return _link_here(at, *runs)
        trial = _link_here(at, at.run, None)
        return Act(lambda: desk.start_link((at.place, at.run)), partial(why_not, trial), tries_first=True)
    start, source = desk.link_start
    target = at.run
    if start.id == at.place.id:
        return _link_here(at, _still(start.sentence, at.sentence, source), target)
    documents = desk.numbering.view.catalog.documents_of([own.number(desk.numbering) for own in (start, at.place)])
    if documents[0] != documents[1]:
        raise Refused(tr("A link cannot leave its document. Esc gives it up."))
    subject = f"{_shown(start.sentence, [source])} → {_shown(at.sentence, [target])}"

    def then(choice: Choice) -> Plan:
        def work(number: int) -> None:
            other = start.number(desk.corpus.numbering)
            ends = [
                (own, _still(seen, desk.corpus.sentence(own), run))
                for own, seen, run in ((other, start.sentence, source), (number, at.sentence, target))
            ]
            desk.corpus.link(ends[0], ends[1], choice.value)

        return _finishing(at, Act(lambda: desk.act(tr("Add the link {}: {}", choice.value, subject), work, at.place)))

    return values.label(at, "link", tr("Label of the link {}", subject), then)._replace(repeats=False)


def _pair(run: range) -> tuple[int, int]:
    return run.start, run.stop


def _still(seen: Sentence, now: Sentence, run: range) -> range:
    if seen.words[: run.stop] != now.words[: run.stop]:
        raise Refused(tr("The words at one end of the link have changed since it was started. Start it again."))
    return run


def _link_here(at: Target, source: range, target: range | None) -> Plan:
    if source == target:
        raise Refused(tr("Go to the other end of the link first. Esc gives it up."))
    subject = f"{_shown(at.sentence, [source])} → {_shown(at.sentence, [target]) if target else tr('omitted')}"
    question = _labelled(
        at,
        "link",
        subject,
        lambda s, label: edits.link_tokens(s, _pair(source), _pair(target) if target else None, label),
    )
    return question._replace(then=lambda choice: _finishing(at, question.then(choice)))


def _finishing(at: Target, plan: Plan) -> Act:
    assert isinstance(plan, Act)

    def run() -> None:
        at.desk.start_link(None)
        plan.run()

    return plan._replace(run=run)


def link_to_omitted(at: Target) -> Plan:
    return _link_here(at, at.run, None)


def move_link(at: Target) -> Plan:
    def of(cell: Cell) -> Plan:
        own = at.sentence.links[cell.node]
        spans = [_span_choice(at.sentence, number) for number in range(len(at.sentence.spans))]
        ends = [end for end in (*spans, Choice("", tr("(omitted)"))) if end.value not in (own.source, own.target)]

        def then(end: Choice) -> Plan:
            name = tr("Point the link {} at {}", own.label, end.text)
            return at.edit(lambda s: edits.set_link(s, cell.node, target=end.value), name)

        return among(tr("New target of {}", own.label), ends, then)

    return at.with_item("link", of)


def add_group(at: Target) -> Plan:
    """Of the separate things that are selected, or else of the words of the one stretch."""
    runs = sorted(at.runs, key=lambda run: run.start)
    members = runs if len(runs) > 1 else [range(token, token + 1) for token in runs[0]]
    if len(members) < 2:
        raise Refused(tr("Select two members or more, with Ctrl+click or “Keep this selected”."))
    subject = _shown(at.sentence, members, " + ")
    return _labelled(at, "group", subject, lambda s, label: edits.group_tokens(s, list(map(_pair, members)), label))


def change_members(at: Target) -> Plan:
    def of(cell: Cell) -> Plan:
        group = at.sentence.groups[cell.node]
        spans = [_span_choice(at.sentence, number) for number in range(len(at.sentence.spans))]

        def then(span: Choice) -> Plan:
            others = [member for member in group.members if member != span.value]
            members = others if span.value in group.members else [*others, span.value]
            name = tr("Change the members of {}", group.label)
            return at.edit(lambda s: edits.set_group(s, cell.node, members=members), name)

        choices = [own._replace(note=tr("take out") if own.value in group.members else tr("add")) for own in spans]
        return among(tr("Members of {}", group.label), choices, then)

    return at.with_item("group", of)


def group_phrase(at: Target) -> Question:
    phrases = [cell.node for cell in at.cells if cell.kind == "phrase"]
    others = [cell for cell in at.cells or [at.cell] if cell.kind != "phrase"]
    tokens = sorted({token for cell in others for token in cell.tokens(at.sentence)})
    subject = _shown(at.sentence, sorted(at.runs, key=lambda run: run.start), " … ")
    return _labelled(at, "phrase", subject, lambda s, label: edits.group_phrase(s, tokens, phrases, label))


def move_in_phrases(at: Target) -> Plan:
    """The selected phrase or word goes under another phrase."""
    sentence, cell = at.sentence, at.cell
    is_phrase = cell.kind == "phrase"
    moved, token = cell if is_phrase else Cell(at.token, "word"), at.token

    def under(parent: int | None) -> Plan:
        move = edits.move_phrase if is_phrase else edits.move_token
        if move(sentence, moved.node, parent) == sentence:
            raise Refused(tr("There is no other phrase to move it to."))
        label = tr("the top") if parent is None else sentence.phrases[parent].label
        name = tr("Move {} to {}", quoted(moved.subject(sentence)), label)
        return at.edit(lambda s: move(s, moved.node, parent), name)

    if not sentence.phrases:
        raise Refused(tr("This sentence has no phrases."))
    spread = [phrase_tokens(sentence, number) or [0] for number in range(len(sentence.phrases))]
    nearest = sorted(range(len(spread)), key=lambda n: (min(abs(t - token) for t in spread[n]), len(spread[n])))
    choices = [
        Choice(str(n + 1), f"{sentence.phrases[n].label}: {Cell.of_item('phrase', n).subject(sentence)}")
        for n in nearest
        if not (is_phrase and n == cell.node)
    ]
    prompt = tr("Move {} under", quoted(moved.subject(sentence), 20))
    return among(
        prompt, [*choices, Choice("", tr("(no phrase)"))], lambda c: under(int(c.value) - 1 if c.value else None)
    )
