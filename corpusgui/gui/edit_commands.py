"""The commands that edit, by layer. They feed the Edit menu, the context menu, the palette and the shortcut sheet."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from corpusgui.base.errors import NotStorable, Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.gui import edit_items as items
from corpusgui.gui import edit_sentences as sentences
from corpusgui.gui import edit_words as words
from corpusgui.gui import theme, values
from corpusgui.gui.command import Command, Menus, Submenu, plain
from corpusgui.gui.plans import Planner
from corpusgui.gui.tag_keys import KeyDialog

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _has_sentence(window: "Window") -> bool:
    return window.has_corpus and window.bench.desk.sentence is not None


def _edit(identifier: str, title: str, key: str, planner: Planner, repeats: bool = True) -> Command:
    return Command(
        identifier,
        title,
        (key,) if key else (),
        lambda w: w.bench.editor.run(planner, plain(title) * repeats),
        _has_sentence,
        refusal=lambda w: w.bench.editor.refusal(planner),
    )


def _point_at_head(window: "Window") -> None:
    bench = window.bench
    try:
        bench.sentence.canvas.choose_head(bench.editor.target().node._replace(name="deprel"))
    except Refused as error:
        bench.desk.refused.emit(error)


def _fill_enhanced(window: "Window") -> None:
    desk = window.bench.desk

    def done(changed: int) -> None:
        desk.said.emit(tr("Copied the tree into the enhanced graph of {}.", count(changed, "sentence")))

    desk.write(tr("Editing"), desk.corpus.fill_enhanced, done)


WORDS, CHUNKS, ARCS, SPANS, PHRASES, SENTENCE = (
    tr("&Words"),
    tr("Chun&ks"),
    tr("&Dependencies"),
    tr("Spans, &links and groups"),
    tr("&Phrases"),
    tr("&Sentence and document"),
)
_LAYERS: Mapping[str, Sequence[Command | None]] = {
    WORDS: [
        _edit("tag", tr("Change the &tag…"), "Alt+P", partial(words.change, name="pos")),
        _edit("lemma", tr("Change the &lemma…"), "Alt+L", partial(words.change, name="lemma")),
        _edit("entry", tr("Pick a lexicon &entry…"), "F4", words.entry),
        _edit("feature", tr("Add a &feature…"), "Alt+Y", words.add_feature),
        _edit("attribute", tr("Set &any attribute…"), "Alt+Shift+A", words.set_any),
        None,
        _edit("retype", tr("&Retype the word…"), "Alt+W", partial(words.change, name="word")),
        _edit("split_word", tr("&Split the word…"), "Ctrl+K", words.split_word),
        _edit("join_words", tr("&Join words"), "Ctrl+J", words.join_words),
        _edit("insert_word", tr("&Insert a word after…"), "Ctrl+I", words.insert_word),
        _edit(
            "insert_word_before", tr("Insert a word &before…"), "Ctrl+Shift+I", partial(words.insert_word, before=True)
        ),
        _edit("delete_words", tr("&Delete the word"), "Ctrl+Del", words.delete_words),
        None,
        _edit("multiword", tr("Make a &multiword…"), "Ctrl+M", words.make_multiword),
        _edit("dissolve", tr("Dissol&ve the multiword"), "", partial(words.remove_item, kind="multiword")),
        _edit("empty_node", tr("Add an empty &node…"), "Ctrl+Shift+M", words.add_empty_node),
        _edit("remove_empty_node", tr("Rem&ove the empty node"), "", partial(words.remove_item, kind="empty")),
    ],
    CHUNKS: [
        _edit("split_chunk", tr("&Split the chunk here"), "Ctrl+B", words.split_chunk),
        _edit("join_chunks", tr("&Join chunks"), "Ctrl+Shift+B", words.join_chunks),
        _edit(
            "to_chunk_before",
            tr("Move the word to the chunk &before"),
            "Ctrl+[",
            partial(words.give_away, forwards=False),
        ),
        _edit(
            "to_chunk_after", tr("Move the word to the chunk &after"), "Ctrl+]", partial(words.give_away, forwards=True)
        ),
        None,
        _edit("chunk_label", tr("Change the chunk's &label…"), "Alt+B", partial(words.change_chunk, name="label")),
        _edit("content_word", tr("Make this its &content word"), "Alt+K", words.set_main),
        _edit("function_word", tr("Make this its &function word"), "Alt+J", partial(words.set_main, function=True)),
        None,
        _edit("add_chunk", tr("&Make a chunk…"), "Alt+Shift+B", words.add_chunk),
        _edit("remove_chunk", tr("&Remove the chunk"), "", words.remove_chunk),
        _edit("add_layer", tr("Add a chunk la&yer…"), "", words.add_layer),
    ],
    ARCS: [
        _edit("head", tr("Change the &head…"), "Ctrl+U", partial(words.change_arc, name="head")),
        _edit("point_at_head", tr("&Point at the head"), "Ctrl+Up", partial(words.change_arc, name="head"))._replace(
            run=_point_at_head
        ),
        _edit("relation", tr("Change the re&lation…"), "Alt+D", partial(words.change_arc, name="deprel")),
        _edit("root", tr("Make it the &root"), "Alt+R", words.make_root),
        _edit("reverse", tr("Re&verse the arc"), "Alt+X", words.reverse_arc),
        None,
        _edit("enhanced", tr("Add an &enhanced arc…"), "Alt+U", words.add_enhanced),
        _edit("move_enhanced", tr("&Move the enhanced arc…"), "", words.move_enhanced),
        _edit("relabel_enhanced", tr("Rel&abel the enhanced arc…"), "", partial(words.relabel_item, kind="deps")),
        _edit("remove_enhanced", tr("Rem&ove the enhanced arc"), "", partial(words.remove_item, kind="deps")),
        Command("fill_enhanced", tr("&Fill in the enhanced graphs"), (), _fill_enhanced, _has_sentence),
    ],
    SPANS: [
        _edit("span", tr("Make a &span…"), "Ctrl+N", items.add_span),
        _edit("fit_span", tr("&Fit the span to the selection"), "", items.fit_span),
        _edit("relabel_span", tr("Rel&abel the span…"), "", partial(words.relabel_item, kind="span")),
        _edit("remove_span", tr("&Remove the span"), "", partial(words.remove_item, kind="span")),
        None,
        _edit("link", tr("Start or finish a &link"), "Ctrl+Shift+N", items.link, repeats=False),
        _edit("omitted", tr("Link to an &omitted argument…"), "Alt+O", items.link_to_omitted),
        _edit("move_link", tr("Change the link's &target…"), "", items.move_link),
        _edit("relabel_link", tr("Relabel the lin&k…"), "", partial(words.relabel_item, kind="link")),
        _edit("remove_link", tr("Remo&ve the link"), "", partial(words.remove_item, kind="link")),
        None,
        _edit("group", tr("Make a &group…"), "Alt+N", items.add_group),
        _edit("members", tr("Change the group's &members…"), "", items.change_members),
        _edit("relabel_group", tr("Relabel the gro&up…"), "", partial(words.relabel_item, kind="group")),
        _edit("remove_group", tr("Remove the grou&p"), "", partial(words.remove_item, kind="group")),
    ],
    PHRASES: [
        _edit("phrase", tr("&Group into a phrase…"), "Ctrl+G", items.group_phrase),
        _edit("ungroup", tr("&Ungroup the phrase"), "Ctrl+Shift+G", partial(words.remove_item, kind="phrase")),
        _edit("relabel_phrase", tr("&Relabel the phrase…"), "", partial(words.relabel_item, kind="phrase")),
        _edit("move_phrase", tr("&Move under another phrase…"), "Alt+M", items.move_in_phrases),
    ],
    SENTENCE: [
        _edit("split_sentence", tr("&Split the sentence here"), "Ctrl+Shift+K", sentences.split),
        _edit("join_sentences", tr("&Join with the next sentence"), "Ctrl+Shift+J", sentences.join),
        _edit("insert_sentence", tr("&Insert a sentence after…"), "", sentences.insert),
        _edit("insert_sentence_before", tr("Insert a sentence &before…"), "", partial(sentences.insert, before=True)),
        _edit("delete_sentence", tr("&Delete the sentence"), "Ctrl+Shift+Del", sentences.delete),
        None,
        _edit("metadata", tr("Sentence &metadata…"), "", sentences.metadata),
        _edit("document_metadata", tr("D&ocument metadata…"), "", sentences.document_metadata),
        None,
        Command("note", tr("Leave a &note…"), ("Alt+Q",), lambda w: w.bench.sentence.edit_note(), _has_sentence),
        Command(
            "checked",
            tr("&Checked"),
            ("Alt+C",),
            lambda w: w.bench.sentence.toggle_checked(),
            _has_sentence,
            lambda w: w.bench.desk.is_checked,
        ),
        Command(
            "check_and_go",
            tr("Mark as checked and &go on"),
            ("Ctrl+Return", "Ctrl+Enter"),
            lambda w: w.bench.check_and_go(),
            _has_sentence,
        ),
    ],
}
_GENERAL = [
    _edit("change", tr("&Change the selected value…"), "F2", lambda at: values.question(at, at.cell))._replace(
        run=lambda w: w.bench.edit_selection()
    ),
    _edit("remove", tr("Re&move what is selected\tDel"), "", words.remove),
    Command(
        "repeat",
        tr("Repe&at the last edit"),
        ("Ctrl+.",),
        lambda w: w.bench.editor.repeat(),
        lambda w: _has_sentence(w) and w.bench.editor.last is not None,
    ),
]
MENUS: Menus = {
    tr("&Edit"): [
        *_GENERAL,
        None,
        *(Submenu(title, own) for title, own in _LAYERS.items()),
        None,
        _edit("select_item", tr("Select an &item at the word…"), "Alt+I", items.select_item, repeats=False),
        Command("pin", tr("K&eep this selected"), ("Alt+Z",), lambda w: w.bench.desk.pin(), _has_sentence),
        Command("tag_keys", tr("Keys for &tags…"), (), lambda w: KeyDialog(w.bench.tag_keys, w).open()),
    ]
}
_APPLIES = "applies"
_NEAREST = {
    "": ("entry", "split_word", "join_words", "insert_word", "dissolve", "span", "phrase"),
    "chunk": ("split_chunk", "join_chunks", "head"),
    "arc": ("head", "root", "reverse", "enhanced"),
    "span": ("link", "omitted", "group"),
    "link": ("move_link",),
    "group": ("members",),
    "phrase": ("phrase", "ungroup", "move_phrase"),
    "deps": ("move_enhanced",),
    "empty": ("attribute", "enhanced"),
    "multiword": ("attribute",),
}


def context_menu(window: "Window") -> QMenu:
    """What applies to the selection: the likeliest commands, and then each layer's."""
    menu, cell = QMenu(window), window.bench.desk.selection
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if cell:
        sort = cell.kind or ("arc" if cell.name in ("head", "deprel") else "chunk" * bool(cell.layer))
        nearest = [window.commands[name][0] for name in _NEAREST[sort]]
        possible = [command for command in nearest if not (command.refusal and command.refusal(window))]
        _fill(window, menu, [*_GENERAL, None, *possible, None])
    for title in _LAYERS:
        submenu = menu.addMenu(title)
        submenu.aboutToShow.connect(partial(_fill, window, submenu, _LAYERS[title]))
    return menu


def grey(window: "Window", menu: QMenu, commands: Sequence[tuple[Command, QAction]]) -> list[QAction]:
    """Disable what cannot be done, with the reason. Returns the offer to convert, if one was added to the menu."""
    menu.setToolTipsVisible(True)
    reasons = []
    for command, action in commands:
        refusal = command.refusal(window) if command.refusal and action.isEnabled() else None
        action.setEnabled(action.isEnabled() and refusal is None)
        action.setToolTip(theme.tooltip(str(refusal or "")))
        action.setProperty(_APPLIES, refusal is None or isinstance(refusal, NotStorable))
        reasons += [str(refusal)] * isinstance(refusal, NotStorable)
    if not reasons:
        return []
    reason = menu.fontMetrics().elidedText(reasons[0], Qt.TextElideMode.ElideRight, 430).replace("&", "&&")
    return [menu.addSeparator(), menu.addAction(tr("{} Convert…", reason), window.bench.exports.convert)]


def _fill(window: "Window", menu: QMenu, commands: Sequence[Command | None]) -> None:
    menu.clear()
    made = []
    for command in commands:
        if command is None:
            menu.addSeparator()
        elif command.enabled(window):
            original = window.commands[command.id][1]
            keys = original.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action = menu.addAction(original.text() + f"\t{keys}" * bool(keys), original.trigger)
            action.setCheckable(original.isCheckable())
            action.setChecked(original.isChecked())
            made.append((command, action))
    grey(window, menu, made)
    for _, action in made:
        action.setVisible(action.property(_APPLIES))
    if not any(action.isVisible() for _, action in made):
        menu.addAction(tr("Nothing here applies to the selection")).setEnabled(False)
