"""The Learning tab: train a model, see where it errs, and have it make suggestions."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QFileDialog, QMenu, QWidget

from corpusgui.assist import learn_applying, learning
from corpusgui.assist.learn_export import TOOLS, export_features
from corpusgui.assist.learn_model import LEARNERS, Model, load_model
from corpusgui.assist.learn_targets import choices
from corpusgui.assist.learning import Trained
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, review, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.statistics_panel import Job, StatisticsPanel
from corpusgui.query.frequencies import Frequencies
from corpusgui.stats.table import Table

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_HELD_OUT = 10
_EXTENSIONS = {"crf++": ".crfpp", "yamcha": ".yamcha", "libsvm": ".svm"}
_START = tr(
    "Choose an attribute, a chunk layer or the spans, and press Train.\n"
    "The scores on held-out sentences appear here, and Suggest sends what the model would change to the review queue."
)


class LessonPanel(StatisticsPanel):
    """A table under the choice of what is learned, from what, and by which learner."""

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk, name)
        self.target = controls.combo(tr("What to learn"), width=120)
        self.learner = controls.combo(
            tr("Learner"), {title[0].upper() + title[1:]: key for key, title in LEARNERS.items()}
        )
        self.using = controls.field(tr("Attributes to learn from"), tr("words and tags"), self.settings_changed)
        self.using.setToolTip(
            tr("What the model sees beside the words, such as lemma, xpos. With word, it sees only those.")
        )
        self.labels = controls.field(tr("Labels to learn"), tr("all labels"), self.settings_changed)
        self.labels.setToolTip(tr("Only the chunks or spans with these labels, such as PER, ORG"))
        self.using.setMaximumWidth(120)
        self.labels.setMaximumWidth(90)
        self.add(tr("Learn"), self.target, self.labels)
        self.add(tr("from"), self.using)
        self.add(tr("with"), self.learner)
        self.filter.setPlaceholderText(tr("Filter"))
        self.filter.setMinimumWidth(80)
        self.filter.setMaximumWidth(130)
        self._list_targets()
        desk.changed.connect(self._list_targets)
        self.target.activated.connect(self._list_targets)
        for box in self.target, self.learner:
            box.activated.connect(self.settings_changed)

    def settings_changed(self) -> None:
        pass

    def lesson(self) -> dict[str, Any]:
        labels = self.labels.text() if self.labels.isVisibleTo(self) else ""
        return {"target": self.target.currentText(), "using": self.using.text().strip() or None, "labels": labels}

    def _list_targets(self) -> None:
        index = self.desk.corpus.view.index
        if (names := choices(index)) != [self.target.itemText(row) for row in range(self.target.count())]:
            controls.fill(self.target, dict.fromkeys(names))
        self.labels.setVisible(self.target.currentText() in index.unit_kinds)


class LearningPanel(LessonPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("scores"))
        self.trained: Trained | None = None
        self._message = _START
        self._training = controls.Latest(desk)
        self.checked = QCheckBox(tr("Checked only"))
        self.checked.setToolTip(tr("Learn only from the sentences that are marked as checked"))
        self.checked.setChecked(bool(desk.corpus.checked().any()))
        self.train = controls.button(
            tr("Train"), self._train, tr("{}% of the sentences are held out for the scores", _HELD_OUT)
        )
        self.add("", self.checked, self.train)
        tables = {tr("Scores"): "scores", tr("Confusions"): "confusions", tr("Confusion table"): "matrix"}
        self.shown = controls.combo(tr("Table"), tables, 150)
        self.shown.activated.connect(self.recount)
        self.suggest = controls.button(
            tr("Suggest"), self._suggest, tr("Review what it would change in unchecked sentences")
        )
        self.more = controls.button(tr("Model"))
        self.more.setMenu(menu := QMenu(self.more))
        menu.addAction(tr("&Open a model…"), self._open_model)
        self._needing_model: list[QAction | QWidget] = [
            self.suggest,
            menu.addAction(tr("&Save the model…"), self._save_model),
            menu.addAction(tr("S&core it on these sentences"), self._evaluate),
        ]
        menu.addAction(tr("Export the &features…"), self._export_features)
        for place, widget in enumerate((self.suggest, self.more, self.shown), 1):
            self.bar.insertWidget(place, widget)
        self._take(None, _START)

    def job(self) -> Job:
        if not (self.trained and self.trained.held_out):
            raise CorpusError(self._message)
        table: Table = getattr(self.trained.held_out, self.shown.currentData())
        return lambda _: table

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        self.summary.setToolTip(theme.tooltip(f"{self.trained.model}" if self.trained else ""))
        return f"{self.trained.held_out}" if self.trained else ""

    def _take(self, trained: Trained | None, message: str = "") -> None:
        self.trained, self._message = (
            trained,
            message or tr("There is a {}, with no scores yet.", trained and trained.model),
        )
        for control in self._needing_model:
            control.setEnabled(trained is not None)
        self.recount()

    def _start(self, name: str, work: Callable[[Progress], Trained]) -> None:
        def done(trained: Trained) -> None:
            self._take(trained)
            self.desk.said.emit(tr("Ready: {}.", trained.model))

        def failed(error: Exception) -> None:
            self._take(earlier, message := controls.explained(self.desk, error))
            self.desk.said.emit(message)

        earlier = self.trained
        self._training.start(name, work, done, failed)
        if not earlier:
            self._take(None, f"{name}…")

    def _sentences(self) -> dict[str, Any]:
        """Empty if the choice cannot be met, which the user is told."""
        try:
            return {"within": self.where(), "checked": self.checked.isChecked()}
        except CorpusError as error:
            self.desk.said.emit(str(error))
            return {}

    def _train(self) -> None:
        corpus = self.desk.corpus
        if sentences := self._sentences():
            given = self.lesson() | sentences | {"learner": self.learner.currentData()}
            self._start(tr("Training"), lambda own: learning.train(corpus, **given, held_out=_HELD_OUT, progress=own))

    def _evaluate(self) -> None:
        if self.trained and (given := self._sentences()):
            corpus, model = self.desk.corpus, self.trained.model
            self._start(
                tr("Scoring"), lambda own: Trained(model, learning.evaluate(corpus, model, **given, progress=own))
            )

    def _suggest(self) -> None:
        if self.trained and (given := self._sentences()):
            corpus, model = self.desk.corpus, self.trained.model
            panel = review.offer(cast("Window", self.window()), "", ())
            panel.load(
                tr("The model of {}", model.target.name),
                lambda progress: [learn_applying.suggest(corpus, model, within=given["within"], progress=progress)],
                None,
            )

    def _open_model(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("Open a model"), "", tr("Models (*.model);;All files (*)"))[0]:
            self._start(tr("Opening the model"), lambda _: Trained(load_model(path), None))

    def _save_model(self) -> None:
        if self.trained:
            model: Model = self.trained.model
            parts = {tr("The {}", model): lambda path, format, progress: model.save(path)}
            controls.export(self.desk, self, marked("model"), parts, {"model": (tr("corpusgui model"), ".model")})

    def _export_features(self) -> None:
        def write(path: Path, to: str, progress: Progress) -> str:
            written = export_features(self.desk.corpus, path=path, to=to, **given, progress=progress)
            return tr("Exported to {}, with {} beside it", path, count(len(written) - 1, "file"))

        if sentences := self._sentences():
            given, formats = self.lesson() | sentences, {key: (TOOLS[key], own) for key, own in _EXTENSIONS.items()}
            controls.export(
                self.desk, self, marked("features"), {tr("The features for {}", given["target"]): write}, formats
            )
