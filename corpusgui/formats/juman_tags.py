"""The numbers with which JUMAN's lines restate each tag: its place in the grammar's list, from 1."""

from collections.abc import Mapping

_PARTS = {
    "特殊": "句点 読点 括弧始 括弧終 記号 空白",
    "動詞": "",
    "形容詞": "",
    "判定詞": "",
    "助動詞": "",
    "名詞": "普通名詞 サ変名詞 固有名詞 地名 人名 組織名 数詞 形式名詞 副詞的名詞 時相名詞",
    "指示詞": "名詞形態指示詞 連体詞形態指示詞 副詞形態指示詞",
    "副詞": "",
    "助詞": "格助詞 副助詞 接続助詞 終助詞",
    "接続詞": "",
    "連体詞": "",
    "感動詞": "",
    "接頭辞": "名詞接頭辞 動詞接頭辞 イ形容詞接頭辞 ナ形容詞接頭辞",
    "接尾辞": "名詞性述語接尾辞 名詞性名詞接尾辞 名詞性名詞助数辞 名詞性特殊接尾辞"
    " 形容詞性述語接尾辞 形容詞性名詞接尾辞 動詞性接尾辞",
    "未定義語": "その他 カタカナ アルファベット",
}
_PAST = "タ形 タ系推量形 タ系省略推量形 タ系条件形 タ系連用テ形 タ系連用タリ形"
_VERB = f"語幹 基本形 未然形 意志形 省略意志形 命令形 基本条件形 基本連用形 タ接連用形 {_PAST} タ系連用チャ形"
_ADJECTIVE = f"語幹 基本形 命令形 基本推量形 基本省略推量形 基本条件形 基本連用形 {_PAST} タ系連用チャ形"
_OLD_ADJECTIVE = "タ系連用チャ形2 音便条件形 音便条件形2 文語基本形 文語未然形 文語連用形 文語連体形"
_SUPPOSING = "基本推量形 基本省略推量形 基本条件形"
_CONSONANTS = "カ行 カ行促音便形 ガ行 サ行 タ行 ナ行 バ行 マ行 ラ行 ラ行イ形 ワ行 ワ行文語音便形"


def _copula(forms: str, literary: str = "ダ列文語連体形 ダ列文語条件形") -> str:
    plain = f"基本連体形 {forms} {_PAST} タ系連用ジャ形".split()
    written = f"基本形 命令形 {_SUPPOSING} 基本連用形 {_PAST}".split()
    rows = *(f"ダ列{form}" for form in plain), literary, *(f"デアル列{form}" for form in written)
    return f"語幹 基本形 {' '.join(rows)} デス列基本形"


_CONJUGATIONS = {
    "母音動詞": f"{_VERB} 音便条件形 文語命令形",
    **{f"子音動詞{row}": _VERB for row in _CONSONANTS.split()},
    **dict.fromkeys(("カ変動詞", "カ変動詞来"), _VERB),
    **dict.fromkeys(("サ変動詞", "ザ変動詞"), f"{_VERB} 音便条件形 文語基本形 文語未然形"),
    **dict.fromkeys(("イ形容詞アウオ段", "イ形容詞イ段", "イ形容詞イ段特殊"), f"{_ADJECTIVE} {_OLD_ADJECTIVE}"),
    "ナ形容詞": _copula(f"{_SUPPOSING} 基本連用形"),
    "ナノ形容詞": _copula(f"特殊連体形 {_SUPPOSING} 基本連用形"),
    "ナ形容詞特殊": _copula(f"特殊連体形 {_SUPPOSING} 基本連用形 特殊連用形"),
    "タル形容詞": "語幹 基本形 基本連用形",
    "判定詞": _copula(f"特殊連体形 {_SUPPOSING}", ""),
    "無活用型": "語幹 基本形",
    "助動詞ぬ型": "語幹 基本形 基本条件形 基本連用形",
    **dict.fromkeys(("助動詞だろう型", "助動詞そうだ型"), "語幹 基本形"),
    "助動詞く型": "語幹 基本形 基本連用形 文語連体形",
    "動詞性接尾辞ます型": "語幹 基本形 未然形 意志形 省略意志形 命令形 タ形 タ系条件形 タ系連用テ形",
    "動詞性接尾辞うる型": "語幹 基本形 基本条件形",
}


def part_of_speech(main: str, detail: str) -> str:
    return _numbered(_PARTS, main, detail)


def conjugation(kind: str, form: str) -> str:
    return _numbered(_CONJUGATIONS, kind, form)


def _numbered(table: Mapping[str, str], main: str, detail: str) -> str:
    """The four cells. A tag that is not listed gets 0, as one that is absent does."""
    details = table.get(main, "").split()
    first = list(table).index(main) + 1 if main in table else 0
    return f"{main} {first} {detail} {details.index(detail) + 1 if detail in details else 0}"
