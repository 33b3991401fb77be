"""Two ways to find a command: by typing its name, and on a sheet of all the shortcuts."""

import html
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QTextBrowser, QVBoxLayout

from corpusgui.base.language import tr
from corpusgui.gui import language, settings, tag_keys, theme
from corpusgui.gui.command import plain
from corpusgui.gui.picker import Picker
from corpusgui.gui.plans import Act, Choice, Question
from corpusgui.index.lexicon import fold

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_RECENT = "recent commands"  # untranslated
_WIDTH, _HEIGHT, _TRIED, _COLUMNS = 560, 290, 12, 4
_OTHER_KEYS = {
    tr("In the layers"): [
        (tr("Move the selection"), tr("Arrows")),
        (tr("Extend it"), "Shift+" + tr("Arrows")),
        (tr("Change the value"), tr("Enter, or type")),
        (tr("Give up a link, or what was kept selected"), "Esc"),  # untranslated
    ],
    tr("In the concordance"): [
        (tr("Change the hit’s value"), tr("Enter, or type")),
        (tr("Tick the row"), "Space"),  # untranslated
        (tr("Take it off the list"), "Del"),  # untranslated
        (tr("Copy it"), "Ctrl+C"),
    ],
    tr("In a list of values"): [
        (tr("Take the value"), "Enter"),  # untranslated
        (tr("Copy it into the field"), "Tab"),  # untranslated
        (tr("Close the list"), "Esc"),  # untranslated
    ],
}


def keys_of(action: QAction) -> str:
    keys = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()[:2]]
    return ", ".join(keys) or action.text().partition("\t")[2]


class Palette(Picker):
    """It opens at the top of the window, clear of the tree."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window.tasks, window)
        self._window = window
        self._refused: dict[str, bool] = {}
        self.answered.connect(self._run)

    def offer(self) -> None:
        window = self._window
        self.dismiss()
        if window.has_corpus:
            window.bench.picker.dismiss()
        window.update_commands()
        self._refused = {}
        width = min(_WIDTH, window.width())
        box = QRect((window.width() - width) // 2, window.menuBar().height() + 4, width, _HEIGHT)
        question = Question(tr("Type a command"), lambda _: Act(str), self._commands, "never")
        self.ask_in(question, "", box, QApplication.focusWidget())

    def _commands(self, typed: str) -> list[Choice]:
        words, recent, found = fold(typed).split(), settings.load(_RECENT, []), []
        for name, (command, action) in self._window.commands.items():
            title = plain(action.text())
            text = f"{plain(command.menu)}: {title}"
            english = plain(language.english(command.title))  # The manual names commands in English.
            if action.isEnabled() and name != "palette" and all(word in fold(f"{text} {english}") for word in words):
                starts = sum(any(own.startswith(word) for own in fold(f"{title} {english}").split()) for word in words)
                rank = -starts, recent.index(name) if name in recent else len(recent)
                found.append((rank, Choice(name, text, keys_of(action))))
        choices = [choice for _, choice in sorted(found, key=lambda pair: pair[0])]
        # Asking the file's format takes a moment, so that is done only for the rows in view.
        return [own._replace(greyed=self._is_refused(own.value)) for own in choices[:_TRIED]] + choices[_TRIED:]

    def _is_refused(self, name: str) -> bool:
        if name not in self._refused:
            refusal = self._window.commands[name][0].refusal
            self._refused[name] = bool(refusal and refusal(self._window))
        return self._refused[name]

    def _run(self, choice: Choice) -> None:
        settings.push(_RECENT, choice.value, 8)
        self._window.commands[choice.value][1].trigger()


class ShortcutSheet(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Shortcuts"))
        sections: dict[str, list[tuple[str, str]]] = {}
        if window.has_corpus and (own := window.bench.tag_keys.settings):
            sections[tr("Keys for tags")] = [(tag_keys.described(setting), key) for key, setting in own.items()]
        for command, action in window.commands.values():
            if keys := keys_of(action):
                sections.setdefault(plain(command.menu), []).append((plain(command.title), keys))
        self.text = QTextBrowser()
        self.text.setAccessibleName(self.windowTitle())
        self.text.setHtml(_page(sections | _OTHER_KEYS))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.text)
        self.resize(min(1400, window.width() - 20), min(800, window.height() - 30))


def _page(sections: dict[str, list[tuple[str, str]]]) -> str:
    total, done = sum(len(rows) + 2 for rows in sections.values()), 0
    columns, accent = [""] * _COLUMNS, theme.colours().accent.name()
    for title, rows in sections.items():
        lines = (
            f"<tr><td>{html.escape(name)}</td><td align=right style='color: {accent}'>{html.escape(keys)}</td></tr>"
            for name, keys in rows
        )
        column = (2 * done + len(rows)) * _COLUMNS // (2 * total)
        columns[column] += f"<h4>{html.escape(title)}</h4><table width=100% cellspacing=0>{''.join(lines)}</table>"
        done += len(rows) + 2
    return (
        f"<table width=100% cellpadding=10><tr>{''.join(f'<td width=25%>{own}</td>' for own in columns)}</tr></table>"
    )
