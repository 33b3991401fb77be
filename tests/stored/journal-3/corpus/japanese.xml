<?xml version="1.0" encoding="UTF-8"?>
<corpusgui version="1">
  <document id="japanese" name="猫のいる家">
    <meta name="language" value="ja"/>
    <meta name="annotation" value="model-labelled, with planted errors"/>
    <sentence id="ja-1">
      <meta name="text" value="猫が魚を食べた。"/>
      <token n="1" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="5" deprel="nsubj"/>
      <token n="2" word="が" lemma="が" upos="ADP" xpos="助詞-格助詞" reading="ガ" head="1" deprel="case"/>
      <token n="3" word="魚" lemma="魚" upos="NOUN" xpos="名詞-一般" reading="サカナ" head="5" deprel="obj"/>
      <token n="4" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="3" deprel="case"/>
      <token n="5" word="食べ" lemma="食べる" upos="VERB" xpos="動詞-自立" reading="タベ" head="0" deprel="root"/>
      <token n="6" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="5" deprel="aux"/>
      <token n="7" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="5" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="3" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="3" to="4" label="NP" content="3" function="4" head="3" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="5" to="7" label="VP" content="5" function="6" head="0" deprel="D"/>
      <phrase n="1" label="S" tokens="7"/>
      <phrase n="2" label="PP" parent="1" tokens="1 2"/>
      <phrase n="3" label="VP" parent="1" tokens="5 6"/>
      <phrase n="4" label="PP" parent="3" tokens="3 4"/>
    </sentence>
    <sentence id="ja-2">
      <meta name="text" value="小さな猫は窓のそばで眠る。"/>
      <token n="1" word="小さな" lemma="小さな" upos="ADJ" xpos="連体詞" reading="チイサナ" head="2" deprel="amod"/>
      <token n="2" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="8" deprel="nsubj"/>
      <token n="3" word="は" lemma="は" upos="ADP" xpos="助詞-係助詞" reading="ハ" head="2" deprel="case"/>
      <token n="4" word="窓" lemma="窓" upos="NOUN" xpos="名詞-一般" reading="マド" head="6" deprel="nmod"/>
      <token n="5" word="の" lemma="の" upos="ADP" xpos="助詞-連体化" reading="ノ" head="4" deprel="case"/>
      <token n="6" word="そば" lemma="そば" upos="NOUN" xpos="名詞-一般" reading="ソバ" head="8" deprel="obl"/>
      <token n="7" word="で" lemma="で" upos="ADP" xpos="助詞-格助詞" reading="デ" head="6" deprel="case"/>
      <token n="8" word="眠る" lemma="眠る" upos="VERB" xpos="動詞-自立" reading="ネムル" head="0" deprel="root"/>
      <token n="9" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="8" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="1" label="AP" content="1" function="1" head="2" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="2" to="3" label="NP" content="2" function="3" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="4" to="5" label="NP" content="4" function="5" head="4" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="6" to="7" label="NP" content="6" function="7" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="5" from="8" to="9" label="VP" content="8" function="8" head="0" deprel="D"/>
    </sentence>
    <sentence id="ja-3">
      <meta name="text" value="花子は京都で古い地図を買った。"/>
      <token n="1" word="花子" lemma="花子" upos="PROPN" xpos="名詞-固有名詞" reading="ハナコ" head="8" deprel="nsubj"/>
      <token n="2" word="は" lemma="は" upos="ADP" xpos="助詞-係助詞" reading="ハ" head="1" deprel="case"/>
      <token n="3" word="京都" lemma="京都" upos="PROPN" xpos="名詞-固有名詞" reading="キョウト" head="8" deprel="obl"/>
      <token n="4" word="で" lemma="で" upos="ADP" xpos="助詞-格助詞" reading="デ" head="3" deprel="case"/>
      <token n="5" word="古い" lemma="古い" upos="ADJ" xpos="形容詞-自立" reading="フルイ" head="6" deprel="amod"/>
      <token n="6" word="地図" lemma="地図" upos="NOUN" xpos="名詞-一般" reading="チズ" head="8" deprel="obj"/>
      <token n="7" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="6" deprel="case"/>
      <token n="8" word="買っ" lemma="買う" upos="VERB" xpos="動詞-自立" reading="カッ" head="0" deprel="root"/>
      <token n="9" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="8" deprel="aux"/>
      <token n="10" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="8" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="3" to="4" label="NP" content="3" function="4" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="5" to="5" label="AP" content="5" function="5" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="6" to="7" label="NP" content="6" function="7" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="5" from="8" to="10" label="VP" content="8" function="9" head="0" deprel="D"/>
      <span id="hanako" label="PERSON" from="1" to="1" scope="document"/>
      <span id="s1" label="PLACE" from="3" to="3"/>
    </sentence>
    <sentence id="ja-4">
      <meta name="text" value="その地図を弟に見せた。"/>
      <token n="1" word="その" lemma="その" upos="DET" xpos="連体詞" reading="ソノ" head="2" deprel="det"/>
      <token n="2" word="地図" lemma="地図" upos="NOUN" xpos="名詞-一般" reading="チズ" head="6" deprel="obj"/>
      <token n="3" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="2" deprel="case"/>
      <token n="4" word="弟" lemma="弟" upos="NOUN" xpos="名詞-一般" reading="オトウト" head="6" deprel="obl"/>
      <token n="5" word="に" lemma="に" upos="ADP" xpos="助詞-格助詞" reading="ニ" head="4" deprel="case"/>
      <token n="6" word="見せ" lemma="見せる" upos="VERB" xpos="動詞-自立" reading="ミセ" head="0" deprel="root"/>
      <token n="7" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="6" deprel="aux"/>
      <token n="8" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="6" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="1" label="AP" content="1" function="1" head="2" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="2" to="3" label="NP" content="2" function="3" head="4" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="4" to="5" label="NP" content="4" function="5" head="4" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="6" to="8" label="VP" content="6" function="7" head="0" deprel="D"/>
      <span id="s1" label="PREDICATE" from="6" to="7"/>
      <link label="ガ" from="s1" to="hanako"/>
    </sentence>
    <sentence id="ja-5">
      <meta name="text" value="犬と猫が庭を走った。"/>
      <token n="1" word="犬" lemma="犬" upos="NOUN" xpos="名詞-一般" reading="イヌ" head="3" deprel="nmod"/>
      <token n="2" word="と" lemma="と" upos="ADP" xpos="助詞-並立助詞" reading="ト" head="1" deprel="case"/>
      <token n="3" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="7" deprel="nsubj"/>
      <token n="4" word="が" lemma="が" upos="ADP" xpos="助詞-格助詞" reading="ガ" head="3" deprel="case"/>
      <token n="5" word="庭" lemma="庭" upos="NOUN" xpos="名詞-一般" reading="ニワ" head="7" deprel="obl"/>
      <token n="6" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="5" deprel="case"/>
      <token n="7" word="走っ" lemma="走る" upos="VERB" xpos="動詞-自立" reading="ハシッ" head="0" deprel="root"/>
      <token n="8" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="7" deprel="aux"/>
      <token n="9" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="7" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="2" deprel="P"/>
      <chunk layer="bunsetsu" n="2" from="3" to="4" label="NP" content="3" function="4" head="4" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="5" to="6" label="NP" content="5" function="6" head="4" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="7" to="9" label="VP" content="7" function="8" head="0" deprel="D"/>
      <span id="s1" label="CONJUNCT" from="1" to="1"/>
      <span id="s2" label="CONJUNCT" from="3" to="3"/>
      <group label="coordination" members="s1 s2"/>
    </sentence>
    <sentence id="ja-6">
      <meta name="text" value="母が焼いた魚を猫が見つけた。"/>
      <token n="1" word="母" lemma="母" upos="NOUN" xpos="名詞-一般" reading="ハハ" head="3" deprel="nsubj"/>
      <token n="2" word="が" lemma="が" upos="ADP" xpos="助詞-格助詞" reading="ガ" head="1" deprel="case"/>
      <token n="3" word="焼い" lemma="焼く" upos="VERB" xpos="動詞-自立" reading="ヤイ" head="5" deprel="acl"/>
      <token n="4" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="3" deprel="aux"/>
      <token n="5" word="魚" lemma="魚" upos="NOUN" xpos="名詞-一般" reading="サカナ" head="9" deprel="obj"/>
      <token n="6" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="5" deprel="case"/>
      <token n="7" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="9" deprel="nsubj"/>
      <token n="8" word="が" lemma="が" upos="ADP" xpos="助詞-格助詞" reading="ガ" head="7" deprel="case"/>
      <token n="9" word="見つけ" lemma="見つける" upos="VERB" xpos="動詞-自立" reading="ミツケ" head="0" deprel="root"/>
      <token n="10" word="た" lemma="た" upos="AUX" xpos="助動詞" reading="タ" head="9" deprel="aux"/>
      <token n="11" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="9" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="2" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="3" to="4" label="VP" content="3" function="4" head="3" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="5" to="6" label="NP" content="5" function="6" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="7" to="8" label="NP" content="7" function="8" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="5" from="9" to="11" label="VP" content="9" function="10" head="0" deprel="D"/>
    </sentence>
    <sentence id="ja-7">
      <meta name="text" value="雨が降ると、猫は家に帰る。"/>
      <token n="1" word="雨" lemma="雨" upos="NOUN" xpos="名詞-一般" reading="アメ" head="3" deprel="nsubj"/>
      <token n="2" word="が" lemma="が" upos="ADP" xpos="助詞-格助詞" reading="ガ" head="1" deprel="case"/>
      <token n="3" word="降る" lemma="降る" upos="VERB" xpos="動詞-自立" reading="フル" head="10" deprel="advcl"/>
      <token n="4" word="と" lemma="と" upos="SCONJ" xpos="助詞-接続助詞" reading="ト" head="3" deprel="mark"/>
      <token n="5" word="、" lemma="、" upos="PUNCT" xpos="記号-読点" reading="、" head="3" deprel="punct"/>
      <token n="6" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="10" deprel="nsubj"/>
      <token n="7" word="は" lemma="は" upos="ADP" xpos="助詞-係助詞" reading="ハ" head="6" deprel="case"/>
      <token n="8" word="家" lemma="家" upos="NOUN" xpos="名詞-一般" reading="イエ" head="10" deprel="obl"/>
      <token n="9" word="に" lemma="に" upos="ADP" xpos="助詞-格助詞" reading="ニ" head="8" deprel="case"/>
      <token n="10" word="帰る" lemma="帰る" upos="VERB" xpos="動詞-自立" reading="カエル" head="0" deprel="root"/>
      <token n="11" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="10" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="2" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="3" to="5" label="VP" content="3" function="4" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="6" to="7" label="NP" content="6" function="7" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="8" to="9" label="NP" content="8" function="9" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="5" from="10" to="11" label="VP" content="10" function="10" head="0" deprel="D"/>
    </sentence>
    <sentence id="ja-8">
      <meta name="text" value="弟は毎朝猫に水をあげる。"/>
      <token n="1" word="弟" lemma="弟" upos="NOUN" xpos="名詞-一般" reading="オトウト" head="8" deprel="nsubj"/>
      <token n="2" word="は" lemma="は" upos="ADP" xpos="助詞-係助詞" reading="ハ" head="1" deprel="case"/>
      <token n="3" word="毎朝" lemma="毎朝" upos="NOUN" xpos="名詞-副詞可能" reading="マイアサ" head="8" deprel="obl"/>
      <token n="4" word="猫" lemma="猫" upos="NOUN" xpos="名詞-一般" reading="ネコ" head="8" deprel="obl"/>
      <token n="5" word="に" lemma="に" upos="ADP" xpos="助詞-格助詞" reading="ニ" head="4" deprel="case"/>
      <token n="6" word="水" lemma="水" upos="NOUN" xpos="名詞-一般" reading="ミズ" head="8" deprel="obj"/>
      <token n="7" word="を" lemma="を" upos="ADP" xpos="助詞-格助詞" reading="ヲ" head="6" deprel="case"/>
      <token n="8" word="あげる" lemma="あげる" upos="VERB" xpos="動詞-自立" reading="アゲル" head="0" deprel="root"/>
      <token n="9" word="。" lemma="。" upos="PUNCT" xpos="記号-句点" reading="。" head="8" deprel="punct"/>
      <chunk layer="bunsetsu" n="1" from="1" to="2" label="NP" content="1" function="2" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="2" from="3" to="3" label="NP" content="3" function="3" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="3" from="4" to="5" label="NP" content="4" function="5" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="4" from="6" to="7" label="NP" content="6" function="7" head="5" deprel="D"/>
      <chunk layer="bunsetsu" n="5" from="8" to="9" label="VP" content="8" function="8" head="0" deprel="D"/>
    </sentence>
  </document>
</corpusgui>
