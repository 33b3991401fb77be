"""The commands on how a sentence is shown."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corpusgui.base.language import tr
from corpusgui.gui import language, settings
from corpusgui.gui.command import Command, Menus, Submenu, always
from corpusgui.gui.controls import TickMenu
from corpusgui.gui.look import LAYERS, LAYOUTS, LONG, Look, chunks_key, row_key, row_names
from corpusgui.gui.notice import ask

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _look(window: "Window") -> Look:
    return window.bench.sentence.canvas.look if window.has_corpus else Look()


def _change(window: "Window", **choices: Any) -> None:
    window.bench.sentence.canvas.set_look(replace(_look(window), **choices))


def _is_drawn(window: "Window") -> bool:
    return window.has_corpus and window.bench.sentence.canvas.drawing is not None


def _export(window: "Window") -> None:
    if drawing := window.bench.sentence.canvas.drawing:
        window.bench.exports.drawing(drawing)


def _layout(name: str, key: int) -> Command:
    return Command(
        f"layout_{name}",
        tr("{} layout", LAYOUTS[name]),
        (f"Ctrl+{key}",),
        lambda w: _change(w, layout=name),
        checked=lambda w: _look(w).layout == name,
    )


def _switch(name: str, title: str, *keys: str) -> Command:
    return Command(
        name,
        title,
        keys,
        lambda w: _change(w, **{name: not getattr(_look(w), name)}),
        checked=lambda w: getattr(_look(w), name),
    )


def _language(code: str, title: str) -> Command:
    def choose(window: "Window") -> None:
        settings.store("language", code)
        text = tr("The language changes when corpusgui is next started.")
        ask(window, tr("Language"), text, {tr("Close"): lambda: None})

    return Command(f"language_{code}", title, (), choose, always, lambda _: settings.load("language", "") == code)


_LANGUAGES = {"": tr("The system's language"), **language.NAMES}

MENUS: Menus = {
    tr("&File"): [Command("export_drawing", tr("Export the &drawing…"), ("Ctrl+Shift+D",), _export, _is_drawn)],
    tr("&View"): [
        *(_layout(name, key) for key, name in enumerate(LAYOUTS, 6)),
        None,
        Command("zoom_in", tr("Zoom &in"), ("Ctrl++", "Ctrl+="), lambda w: w.bench.sentence.canvas.zoom_by(1)),
        Command("zoom_out", tr("Zoom &out"), ("Ctrl+-",), lambda w: w.bench.sentence.canvas.zoom_by(-1)),
        Command("actual_size", tr("&Actual size"), ("Ctrl+0",), lambda w: _change(w, zoom=1.0, fit=False)),
        _switch("fit", tr("&Fit the whole sentence"), "F9"),
        Command(
            "enlarge",
            tr("&Enlarge the sentence panel"),
            ("F11",),
            lambda w: w.bench.sentence.toggle_enlarged(),
            checked=lambda w: w.has_corpus and w.bench.sentence.is_enlarged,
        ),
        None,
        _switch("wrap_long", tr("Wrap sentences of over {} &tokens", LONG)),
        _switch("wrap_all", tr("&Wrap every sentence"), "Ctrl+T"),
        _switch("all_enhanced", tr("All en&hanced dependencies"), "Ctrl+Shift+T"),
        Command("rows", tr("&Rows and layers…"), ("F8",), lambda w: w.bench.sentence.show_choices(), _is_drawn),
        None,
        _switch("click_attaches", tr("A &click on a word asks for its head")),
        None,
        Submenu(tr("&Language"), [_language(code, title) for code, title in _LANGUAGES.items()]),
    ],
}


class ChoicesMenu(TickMenu):
    """The layouts, and the rows and layers of the sentence on show. It stays open while those are switched."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.addActions([window.commands[f"layout_{name}"][1] for name in LAYOUTS])
        self.addSeparator()
        self.addActions([window.commands[name][1] for name in ("fit", "wrap_all", "enlarge")])
        if (sentence := window.bench.desk.sentence) is None:
            return
        look = _look(window)
        self.addSection(tr("Rows"))
        for name in row_names(sentence):
            self._add(row_key(name), name, name in look.rows(sentence))
        self.addSection(tr("Layers"))
        has = {"dependencies": True, "enhanced": sentence.has("deps")}
        for name, title in LAYERS.items():
            if has[name] if name in has else getattr(sentence, name):
                self._add(name, title, look.shows(name))
        for layer in sentence.chunks:
            self._add(chunks_key(layer.name), tr("Chunks: {}", layer.name), look.shows(chunks_key(layer.name)))
        if sentence.has("deps"):
            self.addAction(window.commands["all_enhanced"][1])

    def _add(self, name: str, title: str, is_on: bool) -> None:
        action, canvas = self.addAction(" ".join(title.replace("&", "&&").split())), self._window.bench.sentence.canvas
        action.setData(name)
        action.setCheckable(True)
        action.setChecked(is_on)
        action.toggled.connect(lambda on: canvas.set_look(canvas.look.switched(name, on)))
