"""Each editing command, by its keys, on the sample."""

import pytest
from PySide6.QtGui import QKeySequence

from corpusgui.gui import edit_commands
from corpusgui.gui.cells import Cell
from corpusgui.gui.command import plain
from corpusgui.model import edits


def words(sentence):
    return " ".join(sentence.words)


def chunks(sentence, layer=0):
    return [chunk[:3] for chunk in sentence.chunks[layer].chunks]


def spans(sentence):
    return [span[1:4] for span in sentence.spans]


def links(sentence):
    starts = {span.id: span.start for span in sentence.spans}
    return [(link.label, starts[link.source], starts.get(link.target, link.target)) for link in sentence.links]


def phrases(sentence):
    return sorted((own.label, own.tokens) for own in sentence.phrases)


def members(sentence):
    ranges = {span.id: span[2:4] for span in sentence.spans}
    return [(group.label, [ranges[member] for member in group.members]) for group in sentence.groups]


# The sentence and the word to start from; keys, "typed text" and >commands from the palette; what is then so.
CASES = [
    (0, 2, 'Alt+W|"c at"|Return', lambda s: words(s) == "The small c at ate the fish ." and chunks(s)[0][1] == 4),
    (8, 4, "Ctrl+K", lambda s: s.words[4:6] == ("食", "べ") and s.metadata("text") == "猫が魚を食べた。"),
    (8, 4, 'Alt+W|"食　べ"|Return', lambda s: s.words[4:6] == ("食", "べ")),
    (0, 0, "Shift+Right|Shift+Right|Ctrl+J", lambda s: s.metadata("text") == "Thesmallcat ate the fish."),
    (0, 4, 'Ctrl+I|"big"|Return', lambda s: s.metadata("text") == "The small cat ate the big fish."),
    (0, 0, 'Ctrl+Shift+I|"So"|Return', lambda s: words(s).startswith("So The")),
    (0, 0, "Shift+Right|Del", lambda s: words(s) == "cat ate the fish ." and s.heads == [1, -1, 3, 1, 1]),
    (0, 1, "Ctrl+Del", lambda s: s.metadata("text") == "The cat ate the fish."),
    (0, 2, 'Alt+Shift+A|"gloss"|Return|"Katze"|Return', lambda s: s.columns["gloss"][2] == "Katze"),
    (0, 2, 'Alt+Y|"Case=Nom"|Return', lambda s: s.columns["feats"][2] == "Case=Nom|Number=Sing"),
    (0, 1, 'Shift+Right|Alt+P|"SYM"|Return', lambda s: s.columns["upos"][1:3] == ("SYM", "SYM")),
    (0, 4, 'Shift+Right|Ctrl+M|"thefish"|Return', lambda s: s.multiwords[0][:3] == (4, 6, "thefish")),
    (0, 4, 'Ctrl+M|"of it"|Return', lambda s: (s.words[4:6], s.metadata("text")[-9:]) == (("of", "it"), "the fish.")),
    (3, 2, ">dissolve", lambda s: not s.multiwords),
    (0, 2, 'Ctrl+Shift+M|"is"|Return', lambda s: [node.after for node in s.empty_nodes] == [3]),
    (0, 2, "Ctrl+B", lambda s: [own[:2] for own in chunks(s)[:2]] == [(0, 2), (2, 3)]),
    (8, 0, "Ctrl+Shift+B", lambda s: [own[:2] for own in chunks(s)] == [(0, 4), (4, 7)]),
    (8, 1, "Ctrl+]", lambda s: [own[:2] for own in chunks(s)[:2]] == [(0, 1), (1, 4)]),
    (8, 2, "Ctrl+[", lambda s: [own[:2] for own in chunks(s)[:2]] == [(0, 3), (3, 4)]),
    (0, 1, 'Alt+B|"v"|Return', lambda s: chunks(s)[0] == (0, 3, "VP")),
    (8, 1, "Alt+K", lambda s: s.chunks[0].chunks[0].content == 1),
    (8, 0, "Alt+J", lambda s: s.chunks[0].chunks[0].function == 0),
    (0, 6, 'Alt+Shift+B|"END"|Return', lambda s: chunks(s)[-1] == (6, 7, "END")),
    (0, 3, ">remove the chunk", lambda s: len(chunks(s)) == 2),
    (3, 0, '>chunk layer|"clauses"|Return', lambda s: s.layer("clauses").chunks[0][:2] == (0, 8)),
    (0, 2, "Alt+R", lambda s: s.heads.count(-1) == 1 and s.heads[2:4] == [-1, 2]),
    (0, 1, "Ctrl+Up|Right|Right|Return", lambda s: s.heads[1] == 3),
    (8, 0, 'Ctrl+U|"魚"|Return', lambda s: s.chunks[0].chunks[0].head == 1),
    (0, 2, 'Alt+U|"fi"|Return|"nmod"|Return', lambda s: ("3", "6", "nmod") in edits.enhanced_arcs(s)),
    (0, 1, 'Shift+Right|Ctrl+N|"pe"|Return', lambda s: spans(s) == [("PERSON", 1, 3)]),
    (1, 5, "Shift+Right|>fit the span", lambda s: spans(s)[1] == ("PLACE", 5, 7)),
    (1, 6, '>relabel the span|"CITY"|Return', lambda s: spans(s)[1] == ("CITY", 6, 7)),
    (1, 6, "Alt+I|Del", lambda s: spans(s) == [("PERSON", 0, 1)]),
    (0, 3, 'Ctrl+Shift+N|Left|Ctrl+Shift+N|"agent"|Return', lambda s: links(s) == [("agent", 3, 2)]),
    (0, 3, 'Alt+O|"ニ"|Return', lambda s: links(s) == [("ニ", 3, "")]),
    (2, 0, ">link target|Return", lambda s: links(s) == [("coreference", 0, "")]),
    (2, 0, ">remove the link", lambda s: not s.links),
    (0, 2, 'Alt+Z|Right|Right|Shift+Right|Alt+N|"pair"|Return', lambda s: members(s) == [("pair", [(2, 3), (4, 6)])]),
    (12, 0, '>relabel the group|"list"|Return', lambda s: s.groups[0].label == "list"),
    (0, 0, 'Alt+Z|Right|Right|Ctrl+G|"DP"|Return', lambda s: ("DP", (0, 2)) in phrases(s)),
    (0, 1, "Ctrl+Shift+G|Return", lambda s: ("S", (0, 1, 2, 6)) in phrases(s)),
    (0, 6, 'Alt+M|"VP"|Return', lambda s: ("VP", (3, 6)) in phrases(s)),
    (0, 3, "Ctrl+Shift+K", lambda s: words(s) == "The small cat" and s.heads.count(-1) == 1),
    (0, 3, "Ctrl+Shift+J", lambda s: len(s) == 15 and s.heads.count(-1) == 1),
    (0, 3, '>insert a sentence after|"It slept ."|Return', lambda s: words(s) == "It slept ."),
    (0, 3, "Ctrl+Shift+Del", lambda s: s.id == "en-2"),
    (0, 3, '>sentence metadata|"speaker"|Return|"<b>A"|Return', lambda s: s.metadata("speaker") == "<b>A"),
]


def test_each_command_works_from_the_keys_and_is_one_step_to_undo(annotator):
    desk = annotator.bench.desk
    original = list(desk.corpus.sentences())
    for number, token, steps, holds in CASES:
        annotator.go_to(number, token)
        annotator.do(steps)
        assert holds(desk.sentence), (steps, annotator.refusal())
        assert not annotator.bench.picker.isVisible(), steps
        annotator.press("Ctrl+Z")
        assert list(desk.corpus.sentences()) == original, steps


def test_items_are_changed_after_they_are_made(annotator):
    desk = annotator.bench.desk
    annotator.go_to(0, 2)
    annotator.do('Alt+U|"fi"|Return|"nmod"|Return|>move the enhanced|"nmod"|Return|"sm"|Return')
    annotator.do('>relabel the enhanced|"nmod"|Return|"acl"|Return')
    assert ("3", "2", "acl") in edits.enhanced_arcs(desk.sentence)
    annotator.do('>remove the enhanced|"acl"|Return|Ctrl+Shift+M|"is"|Return|Alt+Shift+A|"upos"|Return|"AUX"|Return')
    assert dict(desk.sentence.empty_nodes[0].attributes)["upos"] == "AUX"
    assert desk.sentence.columns["deps"][2] == "4:nsubj"
    annotator.do(">remove the empty")
    assert not desk.sentence.empty_nodes
    annotator.go_to(12, 4)
    annotator.do('Ctrl+N|"X"|Return|Left|Left|>members|"庭"|Return')
    assert members(desk.sentence) == [("coordination", [(0, 1), (2, 3), (4, 5)])]


def test_a_word_in_two_layers_asks_for_the_layer_and_a_repeat_keeps_it(annotator):
    annotator.go_to(0, 1)
    annotator.do('>chunk layer|"clauses"|Return|Ctrl+B')
    assert annotator.offered() == ["chunks", "clauses"]
    annotator.do('"cl"|Return|Right|Ctrl+.')
    assert [own[:2] for own in chunks(annotator.bench.desk.sentence, 1)] == [(0, 1), (1, 2), (2, 7)]


def test_a_link_to_another_sentence_is_one_change(annotator):
    desk = annotator.bench.desk
    annotator.go_to(2, 3)
    annotator.do("Ctrl+Shift+N|Alt+Left")
    assert "“map”" in annotator.bench.linking.label.text()
    annotator.go_to(1, 4)
    annotator.do('Ctrl+Shift+N|"cor"|Return')
    assert links(desk.corpus.sentence(2))[-1] == ("coreference", 3, desk.sentence.spans[-1].id)
    assert (desk.sentence.spans[-1].start, len(desk.history), annotator.bench.linking.isVisible()) == (4, 1, False)


def test_a_link_is_given_up_with_escape_and_cannot_leave_its_document(annotator):
    annotator.go_to(2, 3)
    annotator.press("Ctrl+Shift+N")
    annotator.go_to(9, 0)
    annotator.press("Ctrl+Shift+N")
    assert "cannot leave its document" in annotator.refusal()
    annotator.press("Esc")
    assert not annotator.bench.linking.isVisible()


def test_an_entry_sets_the_lemma_and_the_tags_together(annotator):
    annotator.go_to(0, 1)
    annotator.do('Alt+W|"bought"')
    assert annotator.offered()[1].startswith("buy · VERB · VBD")
    annotator.do("Down|Return")
    sentence = annotator.bench.desk.sentence
    assert [sentence.columns[name][1] for name in ("word", "lemma", "upos", "xpos")] == ["bought", "buy", "VERB", "VBD"]
    annotator.search('[word="map" & pos="VERB"]')
    annotator.do('F4|"NOUN"|Return')
    assert annotator.bench.desk.sentence.columns["upos"][3] == "NOUN"


@pytest.mark.parametrize(
    ("first", "holds"),
    [
        ('Alt+L|"x"|Return', lambda s: s.columns["lemma"][1] == "x"),
        ('Return|"SYM"|Return', lambda s: s.columns["upos"][1] == "SYM"),
        ('Ctrl+K|"c"|Return', lambda s: s.words[1:3] == ("c", "at")),
        ('Ctrl+U|"fi"|Return', lambda s: s.heads[1] == 4),
        ('Ctrl+N|"ANIMAL"|Return', lambda s: spans(s) == [("ANIMAL", 1, 2)]),
    ],
)
def test_the_last_edit_is_repeated_on_the_next_hit(annotator, first, holds):
    annotator.search("cat")
    annotator.do(f"Down|{first}|Down|Ctrl+.")
    assert holds(annotator.bench.desk.sentence)
    assert annotator.bench.desk.number == 3


def test_the_inspector_edits_items_and_metadata(annotator):
    desk, inspector = annotator.bench.desk, annotator.bench.inspector

    def click(name):
        annotator.click_row(inspector, annotator.column(inspector, 0).index(name), 1)

    annotator.go_to(1, 0)
    click("PLACE")
    annotator.do('"CITY"|Return')
    assert (spans(desk.sentence)[1][0], desk.selection) == ("CITY", Cell(1, "label", kind="span"))
    click("language")
    annotator.do('"en-GB"|Return')
    assert dict(desk.corpus.documents[0].meta)["language"] == "en-GB"
    assert "en-GB" in annotator.column(inspector, 1)
    click("checked")
    assert desk.corpus.checked()[1]


def test_checking_goes_on_and_shows_the_progress(annotator):
    desk, bench = annotator.bench.desk, annotator.bench
    annotator.press("Ctrl+L", "Ctrl+Return", "Ctrl+Return")
    assert (desk.number, annotator.column(bench.documents, 2)) == (2, ["25%", ""])
    annotator.search("猫")
    annotator.press("Down", "Ctrl+Return", "Ctrl+Return")
    assert (desk.number, desk.corpus.checked().nonzero()[0].tolist()) == (12, [0, 1, 8, 9])
    annotator.go_to(15, 0)
    annotator.do('Alt+Shift+Right|Alt+Q|"odd"|Return')
    assert annotator.column(bench.reader, 2)[:3] == ["✓", "✓", "odd"]


def test_the_lists_follow_added_and_removed_sentences(annotator):
    bench = annotator.bench
    annotator.go_to(0, 3)
    annotator.press("Ctrl+Shift+K")
    assert annotator.column(bench.documents, 1) == ["9", "8"]
    assert annotator.column(bench.reader, 1)[:2] == ["The small cat", "ate the fish ."]
    annotator.go_to(3, 0)
    bench.desk.corpus.delete_sentence(0)
    annotator.settle()
    assert (bench.desk.number, bench.desk.sentence.id, bench.reader.currentIndex().row()) == (2, "en-3", 2)
    assert annotator.column(bench.documents, 1) == ["8", "8"]


def test_the_context_menu_offers_what_applies(annotator):
    annotator.go_to(3, 2)
    menu = edit_commands.context_menu(annotator.window)
    titles = {plain(action.text()): action for action in menu.actions() if action.isVisible()}
    assert "Ungroup the phrase" not in titles
    titles["Dissolve the multiword"].trigger()
    annotator.settle()
    assert not annotator.bench.desk.sentence.multiwords


def test_a_command_that_the_format_cannot_store_is_grey_and_its_key_says_why(start, tmp_path):
    (tmp_path / "a.conllu").write_text("1\tCats\t_\tX\t_\t_\t2\tdep\t_\t_\n2\tsleep\t_\tX\t_\t_\t0\troot\t_\t_\n\n")
    annotator = start(tmp_path)
    annotator.go_to(0, 0)
    action = annotator.window.commands["phrase"][1]
    menu = action.parent()
    menu.popup(annotator.window.pos())
    assert not action.isEnabled()
    assert menu.actions()[-1].text() == "CoNLL-U has no place for this change to phrases. Convert…"
    menu.hide()
    annotator.come_back()
    annotator.press("Ctrl+G")
    assert "no place" in annotator.refusal()
    assert (annotator.bench.sentence.notice.button.text(), annotator.bench.picker.isVisible()) == ("Convert…", False)


def test_no_command_fails_on_any_cell(annotator):
    """Each either has a plan that can be tried, or gives a reason."""
    window, desk = annotator.window, annotator.bench.desk
    planned = [command for command, _ in window.commands.values() if command.refusal]
    for number in 0, 3, 11, 12:
        desk.show(number)
        cells = {
            cell[1:]: cell for cell in annotator.canvas.drawing.places if cell.kind or cell.name in ("word", "label")
        }
        for cell in None, *cells.values():
            desk.select(cell)
            reasons = [command.refusal(window) for command in planned]
            assert None in reasons
            assert all(reason is None or str(reason).endswith(".") for reason in reasons)


def test_no_two_commands_share_a_shortcut_or_a_letter_in_an_edit_menu(start):
    window = start().window
    keys = window.shortcuts()
    assert sorted(key for key in set(keys) if keys.count(key) > 1) == []
    assert all(keys)
    for menu in {
        window.commands[name][1].parent() for name in ("tag", "split_chunk", "head", "span", "phrase", "note")
    }:
        letters = [QKeySequence.mnemonic(action.text()).toString() for action in menu.actions() if action.text()]
        assert len(letters) == len(set(letters)), menu.title()
