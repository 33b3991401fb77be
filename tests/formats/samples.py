"""A small file in each format. The text is made up for these tests, and model-labelled."""


def table(text):
    """Tabs are written as two or more spaces here, so that the columns can be seen."""
    return "\n".join("\t".join(filter(None, map(str.strip, line.split("  ")))) for line in text.split("\n")).encode()


CONLLU = table("""\
# newdoc id = kitchen
# meta::genre = note
# sent_id = k1
# text = Bees can't sleep in jars.
1    Bees   bee    NOUN   NNS  Number=Plur  4  nsubj   4:nsubj     _
2-3  can't  _      _      _    _            _  _       _           _
2    ca     can    AUX    MD   _            4  aux     4:aux       _
3    n't    not    PART   RB   _            4  advmod  4:advmod    _
4    sleep  sleep  VERB   VB   _            0  root    0:root      _
5    in     in     ADP    IN   _            6  case    6:case      _
6    jars   jar    NOUN   NNS  Number=Plur  4  obl     4:obl:in    SpaceAfter=No
7    .      .      PUNCT  .    _            4  punct   4:punct     _

# sent_id = k2
# a free remark
# text = Moths too
1    Moths  moth   NOUN   NNS  Number=Plur  0  root    1.1:nsubj   _
1.1  sleep  sleep  VERB   VB   _            _  _       0:root      _
2    too    too    ADV    RB   _            1  advmod  1.1:advmod  _

""")

BUNSETSU = table("""\
# sent_id = b1
1  鳥    鳥    NOUN  _  _  3  nsubj  _  BunsetuBILabel=B|BunsetuPositionType=SEM_HEAD|SpaceAfter=No
2  が    が    ADP   _  _  1  case   _  BunsetuBILabel=I|BunsetuPositionType=SYN_HEAD|SpaceAfter=No
3  鳴く  鳴く  VERB  _  _  0  root   _  BunsetuBILabel=B|BunsetuPositionType=ROOT

""")

CABOCHA = table("""\
* 0 2D 0/1 1.5
鳥  名詞,一般,*,*,*,*,鳥,トリ,トリ
が  助詞,格助詞,一般,*,*,*,が,ガ,ガ
* 1 2D 0/1 0.25
庭  名詞,一般,*,*,*,*,庭,ニワ,ニワ
で  助詞,格助詞,一般,*,*,*,で,デ,デ
* 2 -1D 0/0 0.000000
鳴く  動詞,自立,*,*,五段・カ行イ音便,基本形,鳴く,ナク,ナク
EOS
* 0 -1D 0/0 0.000000
朝  名詞,副詞可能,*,*,*,*,朝,アサ,アサ
EOS
""")

CHAKI = table("""\
#! DOCID  1  garden
#! DOC  1
#! DOCATTR  <author>A &amp; B</author>
* 0 1D 0/1 0
𠮷田  名詞,固有名詞,*,*,*,*,𠮷田,ヨシダ,ヨシダ
が  助詞,格助詞,*,*,*,*,が,ガ,ガ
* 1 -1D 0/0 0
#! ATTR "note" "a \\"b\\""
来る  動詞,自立,*,*,カ変,基本形,来る,クル,クル
#! SEGMENT_S Name 0 3 "who"
#! ATTR "sure" "yes"
#! SEGMENT_S Verb 4 6 ""
#! LINK_S agent 1 0 ""
#! GROUP_S pair 0 1 ""
EOS
""")

DOCUMENT_WIDE = table("""\
#! DOC  0
* 0 -1D 0/0 0
鳥  名詞,一般,*,*,*,*,鳥,トリ,トリ
EOS
* 0 -1D 0/0 0
それ  名詞,代名詞,*,*,*,*,それ,ソレ,ソレ
#! SEGMENT Thing 0 1 ""
#! SEGMENT Pronoun 1 3 ""
#! LINK same 1 0 ""
EOS
""")

LONG_UNITS = (
    "#! DOC\t0\n"
    "#! DOCATTR\t<sent_id># sent_id = n1</sent_id>\n"
    "* 0 -1D 1/1 0\n"
    "山\t名詞,普通名詞,*,*,,,,山,山,ヤマ,山,,和,,,,,,,,,,,ヤマ,,,,11,1\t山道\t名詞,普通名詞,*,*,,,ヤマミチ,山道\tB\n"
    "道\t名詞,普通名詞,*,*,,,,道,道,ミチ,道,,和,,,,,,,,,,,ミチ,,,,22,2\t\t*,*,*,,,,\t\n"
    ",\t補助記号,読点,*,*,,,,，,,,,,,,記号,,,,,,,,,,,,,,,33,3\t,\t補助記号,読点,*,*,,,,，\t\n"
    "*\t補助記号,一般,*,*,,,,＊,*,,*,,記号,,,,,,,,,,,,,,,44,4\t*\t補助記号,一般,*,*,,,,＊\t\n"
    "EOS\n"
).encode()

TEI = b"""\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="hall">
  <teiHeader><fileDesc><titleStmt><title>A meeting</title></titleStmt></fileDesc></teiHeader>
  <text><body>
    <u who="#Ana" ana="#chair" xml:id="u1"><seg>
      <s xml:id="a">
        <name type="PER">
          <w xml:id="a.1" lemma='Rita' msd="UPosTag=PROPN|Number=Sing">Rita</w>
        </name>
        <w xml:id="a.2" lemma="anar" msd="UPosTag=VERB">va</w>
        <note>laughter</note>
        <w xml:id="a.3-4">al
          <w xml:id="a.3" lemma="a" msd="UPosTag=ADP" norm="a"/>
          <w xml:id="a.4" lemma="el" msd="UPosTag=DET" norm="el"/>
        </w>
        <w xml:id="a.5" lemma="port" msd="UPosTag=NOUN" join="right">port</w>
        <pc xml:id="a.6" msd="UPosTag=PUNCT">.</pc>
        <linkGrp type="UD-SYN" targFunc="head argument">
          <link ana="ud-syn:nsubj" target="#a.2 #a.1"/>
          <link ana="ud-syn:root" target="#a #a.2"/>
          <link ana="ud-syn:case" target="#a.5 #a.3"/>
          <link ana="ud-syn:det" target="#a.5 #a.4"/>
          <link ana="ud-syn:obl_arg" target="#a.2 #a.5"/>
        </linkGrp>
      </s>
      <s xml:id="b">
        <w xml:id="b.1" lemma="molt" pos="RG">Molt</w>
        <w xml:id="b.2" lemma="poc" pos="RG">poc</w>
      </s>
    </seg></u>
  </body></text>
</TEI>
"""

NATIVE = b"""\
<?xml version="1.0" encoding="UTF-8"?>
<corpusgui version="1">
  <document id="pond">
    <meta name="genre" value="note"/>
    <sentence id="p1">
      <meta name="text" value="Old frogs sing"/>
      <!-- checked twice -->
      <token n="1" word="Old" lemma='old' upos="ADJ" head="2" deprel="amod"/>
      <token n="2" word="frogs"   lemma="frog" upos="NOUN" head="3" deprel="nsubj" />
      <token n="3" word="sing" lemma="sing" upos="VERB" head="0" deprel="root"/>
      <chunk layer="base" n="1" from="1" to="2" label="NP"/>
      <chunk layer="base" n="2" from="3" to="3" label="VP"/>
      <phrase n="1" label="S" tokens="1 2 3"/>
      <span id="x" label="animal" from="2" to="2"/>
    </sentence>
    <sentence id="p2">
      <token n="1" word="Splash" lemma="splash" upos="INTJ"/>
    </sentence>
  </document>
</corpusgui>
"""

FILES = {"a.conllu": CONLLU, "a.cabocha": CABOCHA, "a.tei": TEI, "a.xml": NATIVE}
ALL = {**FILES, "b.conllu": BUNSETSU, "b.cabocha": CHAKI, "c.cabocha": DOCUMENT_WIDE, "d.cabocha": LONG_UNITS}
