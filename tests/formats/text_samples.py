"""Two or three model-labelled sentences in each text format, with the traps that real files have."""

KNP = """\
# S-ID:pond-01 KNP:5.0 MEMO:two words
* 2D <体言>
+ 1D
京都 きょうと 京都 名詞 6 地名 4 * 0 * 0 "代表表記:京都/きょうと 地名" <NE:ORGANIZATION:head>
+ 3D <NE:ORGANIZATION:京都大学><体言>
大学 だいがく 大学 名詞 6 普通名詞 1 * 0 * 0 NIL <NE:ORGANIZATION:tail>
の の の 助詞 9 接続助詞 3 * 0 * 0 NIL
* 2D
+ 3D
蛙 かえる 蛙 名詞 6 普通名詞 1 * 0 * 0 NIL
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D <memo text="a <b> c"/><rel type="ガ" target="蛙" sid="pond-01" id="2"/>
鳴く なく 鳴く 動詞 2 * 0 子音動詞カ行 2 基本形 2 NIL
EOS
# S-ID:pond-02
* 1D
+ 1D
* * * 特殊 1 記号 5 * 0 * 0 NIL
+ + + 特殊 1 記号 5 * 0 * 0 NIL
# # # 特殊 1 記号 5 * 0 * 0 NIL
\\␣ \\␣ \\␣ 特殊 1 空白 6 * 0 * 0 NIL
* -1D
+ -1D <rel type="ガ" target="蛙" sid="pond-01" id="2"/><rel type="ニ" mode="OR" target="不特定:人"/>
跳ぶ とぶ 跳ぶ 動詞 2 * 0 子音動詞バ行 8 基本形 2 NIL
EOS
"""
JUMAN = """\
蛙 かえる 蛙 名詞 6 普通名詞 1 * 0 * 0 "代表表記:蛙/かえる"
@ 蛙 かわず 蛙 名詞 6 普通名詞 1 * 0 * 0 "代表表記:蛙/かわず"
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
鳴く なく 鳴く 動詞 2 * 0 子音動詞カ行 2 基本形 2 NIL
EOS
EOS
@ @ @ 未定義語 15 その他 1 * 0 * 0 NIL
\\  \\  \\  特殊 1 空白 6 * 0 * 0 NIL
池だ いけだ 池だ 形容詞 3 * 0 ナ形容詞 21 珍形 99 NIL
EOS
"""
MECAB = """\
EOS
蛙\t名詞,一般,*,*,*,*,蛙,カエル,カエル
が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ
鳴く\t動詞,自立,*,*,五段・カ行イ音便,基本形,鳴く,ナク,ナク
EOS
EOS\t名詞,固有名詞,組織,*,*,*,*
　\t記号,空白,*,*,*,*,　,　,\u3000
表示\t名詞,サ変接続,*,*,*,*,表示,ヒョウジ,ヒョージ
EOS
"""
UNIDIC = """\
蛙\t名詞,普通名詞,一般,*,*,*,カエル,蛙,蛙,カエル,蛙,カエル,和,*,*,*,*
鳴く\t動詞,一般,*,*,五段-カ行,終止形-一般,ナク,鳴く,鳴く,ナク,鳴く,ナク,和,*,*,*,*
EOS
ケロケロ\t名詞,普通名詞,一般,*,*,*
池\t名詞,普通名詞,一般,*,*,*,イケ,池,池,イケ,池,イケ,和,*,*,*,*
EOS
"""
CHASEN = """\
蛙\tカエル\t蛙\t名詞-一般\t\t
が\tガ\tが\t助詞-格助詞-一般\t\t
鳴く\tナク\t鳴く\t動詞-自立\t五段・カ行イ音便\t基本形
EOS
ｹﾛ\t\t\t未知語\t\t
表示\tヒョウジ\t表示\t名詞-サ変接続
EOS
"""
CONLLX = """\
1\tGreen\tgreen\tA\tJJ\t_\t2\tNMOD\t2\tNMOD
2\tfrogs\tfrog\tN\tNNS\tpl\t3\tSBJ\t3\tSBJ
3\tsing\tsing\tV\tVBP\t_\t0\tROOT\t0\tROOT

1\tPonds\tpond\tN\tNNS\tpl\t2\tSBJ\t_\t_
2\tfreeze\tfreeze\tV\tVBP\t_\t0\tROOT\t_\t_

"""
IOB = """\
Green JJ B-NP
frogs NNS I-NP
sing VBP B-VP
# # O

Ponds  NNS  B-NP
freeze VBP  B-VP

"""
IOB1 = """\
-DOCSTART- -X- O O

Rita NNP I-NP I-PER
gave VBD I-VP O
frogs NNS I-NP O
flies NNS B-NP O

Ponds NNS I-NP O
freeze VBP I-VP O
"""
VERTICAL = """\
<text id="pond" genre='note &amp; song'>
<sp who="Rita">
<s id="a" type="decl">
<name kind="pet">
Green\tJJ\tgreen
frogs\tNNS\tfrog
</name>
<!-- loud -->
sing\tVBP\tsing
<g/>
!\tSENT\t!
</s>
</sp>
<s>
<hi>
<3\tSYM\t<3
ponds\tNNS\tpond
</s>
</hi>
</text>
"""
PENN = """\
;; a comment (with a bracket
( (S (NP-SBJ-1 (JJ Green) (NNS frogs))
     (VP (VBP try)
         (S (NP-SBJ (-NONE- *-1))
            (VP (TO to) (VB sing))))
     (. .)) )
(ROOT (S (NP (SYM *) (NNS ponds))
  (VP (VBP freeze) (SBAR (-NONE- 0) (S (-NONE- *T*-2))))))
"""
KEYAKI = """\
( (IP-MAT (PP (NP (N 蛙))
              (P が))
          (NP-SBJ *が*)
          (VB 鳴く))
  (ID 1_pond;JP))

( (IP-MAT (NP-SBJ *pro*)
          (VB 表示)
          (PU 。))
  (ID 2_pond;JP))

"""
SAMPLES = {
    "knp": ("knp", KNP),
    "juman": ("juman", JUMAN),
    "mecab": ("mecab", MECAB),
    "unidic": ("mecab", UNIDIC),
    "chasen": ("chasen", CHASEN),
    "conllx": ("conllx", CONLLX),
    "iob": ("iob", IOB),
    "iob1": ("iob", IOB1),
    "vertical": ("vertical", VERTICAL),
    "penn": ("brackets", PENN),
    "keyaki": ("brackets", KEYAKI),
}
