"""A few sentences in each preset's format, with markup that the model does not hold."""

SAMPLES = {
    "perseus": """<treebank cts="urn:test">
  <header><fileDesc><biblStruct><monogr><title>Feles</title></monogr></biblStruct></fileDesc></header>
  <body>
    <sentence id="1" subdoc="1.1">
      <word id="1" form="Feles" lemma="feles" postag="n-s---fn-" relation="SBJ" head="3"/>
      <word id='2' form='murem' lemma='mus' postag='n-s---ma-' relation='OBJ' head='3'/>
      <!-- checked -->
      <word id="3" form="capit" lemma="capio" postag="v3spia---" relation="PRED" head="0"/>
      <word id="4" form="." lemma="" postag="u--------" relation="AuxK" head="0"/>
    </sentence>
    <sentence id="2" subdoc="1.2">
      <word id="1" form="Mus" lemma="mus" postag="n-s---mn-" relation="SBJ" head="4"/>
      <word id="2" form="valde" lemma="valde" postag="d--------" relation="ADV" head="3"/>
      <word id="3" form="parvus" lemma="parvus" postag="a-s---mn-" relation="PNOM" head="4"/>
      <word id="4" artificial="elliptic" form="[0]" relation="PRED" head="0"/>
    </sentence>
  </body>
</treebank>
""",
    "proiel": """<proiel>
  <source id="feles" language="lat">
    <title>Feles</title>
    <div><title>I</title>
      <sentence id="70">
        <token id="701" form="Feles" lemma="feles" part-of-speech="Nb" head-id="703" relation="sub"/>
        <token id="702" form="dormire" lemma="dormio" part-of-speech="V-" head-id="703" relation="xobj">
          <slash target-id="701" relation="xsub"/>
        </token>
        <token id="703" form="vult" lemma="volo" part-of-speech="V-" relation="pred"/>
      </sentence>
      <sentence id="71">
        <token id="704" form="Ea" lemma="is" part-of-speech="Pp" head-id="706" relation="sub"/>
        <token id="705" form="fessa" lemma="fessus" part-of-speech="A-" head-id="706" relation="xobj"/>
        <token id="706" empty-token-sort="V" relation="pred"/>
      </sentence>
    </div>
  </source>
</proiel>
""",
    "tiger": """<corpus id="katzen">
<body>
<s id="s1">
 <graph root="s1_501">
  <terminals>
   <t id="s1_1" word="Fisch" lemma="Fisch" pos="NN" morph="--"><secedge label="OA" idref="s1_501"/></t>
   <t id="s1_2" word="will" lemma="wollen" pos="VMFIN" morph="3.Sg"/>
   <t id="s1_3" word="sie" lemma="sie" pos="PPER" morph="--"/>
   <t id="s1_4" word="fressen" lemma="fressen" pos="VVINF" morph="--"/>
   <t id="s1_5" word="--" lemma="--" pos="$(" morph="--"/>
  </terminals>
  <nonterminals>
   <nt id="s1_500" cat="VP">
    <edge label="OA" idref="s1_1"/>
    <edge label="HD" idref="s1_4"/>
   </nt>
   <nt id="s1_501" cat="S">
    <edge label="OC" idref="s1_500"/>
    <edge label="HD" idref="s1_2"/>
    <edge label="SB" idref="s1_3"/>
   </nt>
  </nonterminals>
 </graph>
 <sem><frames><frame id="f1" name="Eating"><target><fenode idref="s1_4"/></target></frame></frames></sem>
</s>
<s id="s2">
 <graph root="s2_500">
  <terminals>
   <t id="s2_1" word="Sehr" lemma="sehr" pos="ADV" morph="--"/>
   <t id="s2_2" word="gern" lemma="gern" pos="ADV" morph="--"/>
  </terminals>
  <nonterminals>
   <nt id="s2_500" cat="AVP"><edge label="MO" idref="s2_1"/><edge label="HD" idref="s2_2"/></nt>
  </nonterminals>
 </graph>
</s>
</body>
</corpus>
""",
    "alpino": """<alpino_ds version="1.3">
  <node begin="0" cat="top" end="4" id="0" rel="top">
    <node begin="3" end="4" id="1" pos="punct" rel="--" root="." word="."/>
    <node begin="0" cat="smain" end="3" id="2" rel="--">
      <node begin="0" end="1" id="3" index="1" pos="noun" rel="su" root="kat" word="Katten"/>
      <node begin="1" end="2" id="4" pos="verb" rel="hd" root="wil" word="willen"/>
      <node begin="0" cat="inf" end="3" id="5" rel="vc">
        <node begin="0" end="1" id="6" index="1" rel="su"/>
        <node begin="2" end="3" id="7" pos="verb" rel="hd" root="slaap" word="slapen"/>
      </node>
    </node>
  </node>
  <sentence>Katten willen slapen .</sentence>
</alpino_ds>
""",
    "corenlp": """<root><document><docId>cats</docId><sentences>
<sentence id="1">
 <tokens>
  <token id="1"><word>Cats</word><lemma>cat</lemma><CharacterOffsetBegin>0</CharacterOffsetBegin><POS>NNS</POS></token>
  <token id="2"><word>sleep</word><lemma>sleep</lemma><POS>VBP</POS></token>
  <token id="3"><word>well</word><lemma>well</lemma><POS>RB</POS></token>
 </tokens>
 <parse>(ROOT (S (NP (NNS Cats)) (VP (VBP sleep) (RB well)))) </parse>
 <dependencies type="basic-dependencies">
  <dep type="root"><governor idx="0">ROOT</governor><dependent idx="2">sleep</dependent></dep>
  <dep type="nsubj"><governor idx="2">sleep</governor><dependent idx="1">Cats</dependent></dep>
  <dep type="advmod"><governor idx="2">sleep</governor><dependent idx="3">well</dependent></dep>
 </dependencies>
 <dependencies type="enhanced-dependencies">
  <dep type="manner"><governor idx="2">sleep</governor><dependent idx="3">well</dependent></dep>
 </dependencies>
</sentence>
<sentence id="2">
 <tokens>
  <token id="1"><word>They</word><lemma>they</lemma><POS>PRP</POS></token>
  <token id="2"><word>purr</word><lemma>purr</lemma><POS>VBP</POS></token>
 </tokens>
 <dependencies type="basic-dependencies">
  <dep type="root"><governor idx="0">ROOT</governor><dependent idx="2">purr</dependent></dep>
  <dep type="nsubj"><governor idx="2">purr</governor><dependent idx="1">They</dependent></dep>
 </dependencies>
</sentence>
</sentences>
<coreference><coreference><mention><sentence>2</sentence><start>1</start></mention></coreference></coreference>
</document></root>
""",
    "folia": """<FoLiA xmlns="http://ilk.uvt.nl/folia" xml:id="kat"><text><p>
<s xml:id="s.1">
  <t>De kat slaapt.</t>
  <w xml:id="w.1"><t>De</t><pos class="LID"/><lemma class="de"/><alt><pos class="VNW"/></alt></w>
  <correction>
    <new><w xml:id="w.2"><t>kat</t><pos class="N"/><lemma class="kat"/></w></new>
    <original><w xml:id="w.0"><t>kta</t></w></original>
  </correction>
  <w xml:id="w.3" space="no">
    <t>slaapt</t>
    <correction><new><pos class="WW"/></new><original><pos class="N"/></original></correction>
  </w>
  <w xml:id="w.4"><t>.</t></w>
  <chunking>
    <chunk xml:id="c.1" class="NP"><wref id="w.1" t="De"/><wref id="w.2" t="kat"/></chunk>
    <chunk xml:id="c.2" class="VP"><wref id="w.3" t="slaapt"/></chunk>
  </chunking>
  <entities><entity class="animal"><wref id="w.2"/></entity></entities>
  <dependencies>
    <dependency class="det"><hd><wref id="w.2" t="kat"/></hd><dep><wref id="w.1" t="De"/></dep></dependency>
    <dependency class="su"><hd><wref id="w.3" t="slaapt"/></hd><dep><wref id="w.2" t="kat"/></dep></dependency>
  </dependencies>
</s>
<s xml:id="s.2">
  <w xml:id="w.5"><t>Heel</t><pos class="BW"/></w>
  <w xml:id="w.6"><t>diep</t><pos class="ADJ"/></w>
  <syntax><su xml:id="u.1" class="ap"><wref id="w.5"/><su class="a"><wref id="w.6"/></su></su></syntax>
</s>
</p></text></FoLiA>
""",
    "bnc": """<bncDoc xml:id="CAT"><stext><u who="PS1">
<s n="1"><mw c5="AV0"><w c5="PRF" hw="of" pos="PREP">Of </w><w c5="NN1" hw="course" pos="SUBST">course</w></mw>\
<c c5="PUN">, </c><pause/><w c5="NN2" hw="cat" pos="SUBST">cats</w><c c5="PUN">.</c></s>
<s n="2"><w c5="PNP" hw="they" pos="PRON">They </w><w c5="VVB" hw="purr" pos="VERB">purr</w></s>
</u></stext></bncDoc>
""",
    "bccwj": """<mergedSample sampleID="猫1"><article>
<sentence>
 <LUW B="S" l_lemma="黒猫" l_pos="名詞-普通名詞-一般">
  <SUW lemma="黒" lForm="クロ" pos="名詞-普通名詞-一般">黒</SUW>
  <SUW lemma="猫" lForm="ネコ" pos="名詞-普通名詞-一般"><ruby rubyText="ねこ">猫</ruby></SUW>
 </LUW>
 <LUW l_lemma="が" l_pos="助詞-格助詞"><SUW lemma="が" pos="助詞-格助詞">が</SUW></LUW>
 <LUW B="B" l_lemma="眠る" l_pos="動詞-一般"><SUW lemma="眠る" pos="動詞-一般">眠る</SUW></LUW>
</sentence>
<sentence>
 <LUW B="S" l_pos="名詞"><SUW lemma="朝日" pos="名詞">朝日</SUW></LUW>
 <LUW l_pos="助動詞"><SUW lemma="だ" pos="助動詞">だ</SUW></LUW>
</sentence>
</article></mergedSample>
""",
    "cabocha-xml": """<sentence>
 <chunk id="0" link="1" rel="D" score="1.5" head="0" func="1">
  <tok id="0" feature="名詞,一般,*,*,*,*,子猫,コネコ,コネコ" ne="O">子猫</tok>
  <tok id="1" feature="助詞,格助詞,一般,*,*,*,が,ガ,ガ" ne="O">が</tok>
 </chunk>
 <chunk id="1" link="-1" rel="D" score="0.0" head="2" func="2">
  <tok id="2" feature="動詞,自立,*,*,五段・ラ行,基本形,眠る,ネムル,ネムル" ne="O">眠る</tok>
 </chunk>
</sentence>
<sentence>
 <chunk id="0" link="-1" rel="D" score="0.0" head="0" func="1">
  <tok id="0" read="アサヒ" base="朝日" pos="名詞-一般" ctype="" cform="" ne="O">朝日</tok>
  <tok id="1" read="ダ" base="だ" pos="助動詞" ctype="特殊・ダ" cform="基本形" ne="O">だ</tok>
 </chunk>
</sentence>
""",
}
