<?xml version="1.0" encoding="UTF-8"?>
<corpusgui version="1">
  <document id="english" name="A house with a cat">
    <meta name="language" value="en"/>
    <meta name="annotation" value="model-labelled, with planted errors"/>
    <sentence id="en-1">
      <meta name="text" value="The small cat ate the fish."/>
      <token n="1" word="The" lemma="the" upos="DET" xpos="DT" head="3" deprel="det"/>
      <token n="2" word="small" lemma="little" upos="ADJ" xpos="JJ" head="3" deprel="amod"/>
      <token n="3" word="cat" lemma="cat" upos="NOUN" xpos="NN" feats="Number=Sing" head="4" deprel="nsubj"/>
      <token n="4" word="ate" lemma="eat" upos="VERB" xpos="VBD" feats="Tense=Past" head="0" deprel="root"/>
      <token n="5" word="the" lemma="the" upos="DET" xpos="DT" head="6" deprel="det"/>
      <token n="6" word="fish" lemma="fish" upos="NOUN" xpos="NN" feats="Number=Sing" head="4" deprel="obj"/>
      <token n="7" word="." lemma="." upos="PUNCT" xpos="." head="4" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="3" label="NP"/>
      <chunk layer="chunks" n="2" from="4" to="4" label="VP"/>
      <chunk layer="chunks" n="3" from="5" to="6" label="NP"/>
      <phrase n="1" label="S" tokens="7"/>
      <phrase n="2" label="NP" parent="1" tokens="1 2 3"/>
      <phrase n="3" label="VP" parent="1" tokens="4"/>
      <phrase n="4" label="NP" parent="3" tokens="5 6"/>
    </sentence>
    <sentence id="en-2">
      <meta name="text" value="Hanako bought an old map in Kyoto."/>
      <token n="1" word="Hanako" lemma="Hanako" upos="PROPN" xpos="NNP" feats="Number=Sing" head="2" deprel="nsubj"/>
      <token n="2" word="bought" lemma="buy" upos="VERB" xpos="VBD" feats="Tense=Past" head="0" deprel="root"/>
      <token n="3" word="an" lemma="a" upos="DET" xpos="DT" head="5" deprel="det"/>
      <token n="4" word="old" lemma="old" upos="ADJ" xpos="JJ" head="5" deprel="amod"/>
      <token n="5" word="map" lemma="map" upos="NOUN" xpos="NN" feats="Number=Sing" head="2" deprel="obj"/>
      <token n="6" word="in" lemma="in" upos="ADP" xpos="IN" head="7" deprel="case"/>
      <token n="7" word="Kyoto" lemma="Kyoto" upos="PROPN" xpos="NNP" feats="Number=Sing" head="2" deprel="obl"/>
      <token n="8" word="." lemma="." upos="PUNCT" xpos="." head="2" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="1" label="NP"/>
      <chunk layer="chunks" n="2" from="2" to="2" label="VP"/>
      <chunk layer="chunks" n="3" from="3" to="5" label="NP"/>
      <chunk layer="chunks" n="4" from="6" to="6" label="PP"/>
      <chunk layer="chunks" n="5" from="7" to="7" label="NP"/>
      <span id="hanako" label="PERSON" from="1" to="1" scope="document"/>
      <span id="s1" label="PLACE" from="7" to="7"/>
    </sentence>
    <sentence id="en-3">
      <meta name="text" value="She showed the map to her brother."/>
      <token n="1" word="She" lemma="she" upos="PRON" xpos="PRP" feats="Number=Sing" head="2" deprel="nsubj"/>
      <token n="2" word="showed" lemma="show" upos="VERB" xpos="VBD" feats="Tense=Past" head="0" deprel="root"/>
      <token n="3" word="the" lemma="the" upos="DET" xpos="DT" head="4" deprel="det"/>
      <token n="4" word="map" lemma="map" upos="VERB" xpos="NN" feats="Number=Sing" head="2" deprel="obj"/>
      <token n="5" word="to" lemma="to" upos="ADP" xpos="IN" head="7" deprel="case"/>
      <token n="6" word="her" lemma="her" upos="PRON" xpos="PRP$" feats="Poss=Yes" head="7" deprel="nmod:poss"/>
      <token n="7" word="brother" lemma="brother" upos="NOUN" xpos="NN" feats="Number=Sing" head="2" deprel="obl"/>
      <token n="8" word="." lemma="." upos="PUNCT" xpos="." head="2" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="1" label="NP"/>
      <chunk layer="chunks" n="2" from="2" to="2" label="VP"/>
      <chunk layer="chunks" n="3" from="3" to="4" label="NP"/>
      <chunk layer="chunks" n="4" from="5" to="5" label="PP"/>
      <chunk layer="chunks" n="5" from="6" to="7" label="NP"/>
      <span id="s1" label="PRONOUN" from="1" to="1"/>
      <link label="coreference" from="s1" to="hanako"/>
    </sentence>
    <sentence id="en-4">
      <meta name="text" value="The cat doesn't like cold water."/>
      <token n="1" word="The" lemma="the" upos="DET" xpos="DT" head="2" deprel="det"/>
      <token n="2" word="cat" lemma="cat" upos="NOUN" xpos="NN" feats="Number=Sing" head="5" deprel="nsubj"/>
      <token n="3" word="does" lemma="do" upos="AUX" xpos="VBZ" feats="Tense=Pres" head="5" deprel="aux"/>
      <token n="4" word="n't" lemma="not" upos="PART" xpos="RB" feats="Polarity=Neg" head="5" deprel="advmod"/>
      <token n="5" word="like" lemma="like" upos="VERB" xpos="VB" feats="VerbForm=Inf" head="0" deprel="root"/>
      <token n="6" word="cold" lemma="cold" upos="ADJ" xpos="JJ" head="7" deprel="amod"/>
      <token n="7" word="water" lemma="water" upos="NOUN" xpos="NN" feats="Number=Sing" head="5" deprel="obj"/>
      <token n="8" word="." lemma="." upos="PUNCT" xpos="." head="5" deprel="punct"/>
      <multiword from="3" to="4" word="doesn't"/>
      <chunk layer="chunks" n="1" from="1" to="2" label="NP"/>
      <chunk layer="chunks" n="2" from="3" to="5" label="VP"/>
      <chunk layer="chunks" n="3" from="6" to="7" label="NP"/>
    </sentence>
    <sentence id="en-5">
      <meta name="text" value="The dog chased a ball and the cat a leaf."/>
      <token n="1" word="The" lemma="the" upos="DET" xpos="DT" head="2" deprel="det"/>
      <token n="2" word="dog" lemma="dog" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="nsubj"/>
      <token n="3" word="chased" lemma="chase" upos="VERB" xpos="VBD" feats="Tense=Past" head="0" deprel="root"/>
      <token n="4" word="a" lemma="a" upos="DET" xpos="DT" head="5" deprel="det"/>
      <token n="5" word="ball" lemma="ball" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="obj"/>
      <token n="6" word="and" lemma="and" upos="CCONJ" xpos="CC" head="8" deprel="cc"/>
      <token n="7" word="the" lemma="the" upos="DET" xpos="DT" head="8" deprel="det"/>
      <token n="8" word="cat" lemma="cat" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="conj"/>
      <token n="9" word="a" lemma="a" upos="DET" xpos="DT" head="10" deprel="det"/>
      <token n="10" word="leaf" lemma="leaf" upos="NOUN" xpos="NN" feats="Number=Sing" head="8" deprel="orphan"/>
      <token n="11" word="." lemma="." upos="PUNCT" xpos="." head="3" deprel="punct"/>
      <empty n="8.1" word="chased" lemma="chase" upos="VERB"/>
      <chunk layer="chunks" n="1" from="1" to="2" label="NP"/>
      <chunk layer="chunks" n="2" from="3" to="3" label="VP"/>
      <chunk layer="chunks" n="3" from="4" to="5" label="NP"/>
      <chunk layer="chunks" n="4" from="7" to="8" label="NP"/>
      <chunk layer="chunks" n="5" from="9" to="10" label="NP"/>
    </sentence>
    <sentence id="en-6">
      <meta name="text" value="A long walk tires the old dog."/>
      <token n="1" word="A" lemma="a" upos="DET" xpos="DT" head="3" deprel="det"/>
      <token n="2" word="long" lemma="long" upos="ADJ" xpos="JJ" head="3" deprel="amod"/>
      <token n="3" word="walk" lemma="walk" upos="VERB" xpos="NN" feats="Number=Sing" head="4" deprel="nsubj"/>
      <token n="4" word="tires" lemma="tire" upos="VERB" xpos="VBZ" feats="Tense=Pres" head="0" deprel="root"/>
      <token n="5" word="the" lemma="the" upos="DET" xpos="DT" head="7" deprel="det"/>
      <token n="6" word="old" lemma="old" upos="ADJ" xpos="JJ" head="7" deprel="amod"/>
      <token n="7" word="dog" lemma="dog" upos="NOUN" xpos="NN" feats="Number=Sing" head="4" deprel="obj"/>
      <token n="8" word="." lemma="." upos="PUNCT" xpos="." head="4" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="3" label="NP"/>
      <chunk layer="chunks" n="2" from="4" to="4" label="VP"/>
      <chunk layer="chunks" n="3" from="5" to="7" label="NP"/>
    </sentence>
    <sentence id="en-7">
      <meta name="text" value="Cats walk along the garden wall."/>
      <token n="1" word="Cats" lemma="cat" upos="NOUN" xpos="NNS" feats="Number=Plur" head="2" deprel="nsubj"/>
      <token n="2" word="walk" lemma="walk" upos="VERB" xpos="VBP" feats="Tense=Pres" head="0" deprel="root"/>
      <token n="3" word="along" lemma="along" upos="ADP" xpos="IN" head="6" deprel="case"/>
      <token n="4" word="the" lemma="the" upos="DET" xpos="DT" head="6" deprel="det"/>
      <token n="5" word="garden" lemma="garden" upos="NOUN" xpos="NN" feats="Number=Sing" head="6" deprel="compound"/>
      <token n="6" word="wall" lemma="wall" upos="NOUN" xpos="NN" feats="Number=Sing" head="2" deprel="obl"/>
      <token n="7" word="." lemma="." upos="PUNCT" xpos="." head="2" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="1" label="NP"/>
      <chunk layer="chunks" n="2" from="2" to="2" label="VP"/>
      <chunk layer="chunks" n="3" from="3" to="3" label="PP"/>
      <chunk layer="chunks" n="4" from="4" to="6" label="NP"/>
    </sentence>
    <sentence id="en-8">
      <meta name="text" value="Her brother gives the cat fresh water."/>
      <token n="1" word="Her" lemma="her" upos="PRON" xpos="PRP$" feats="Poss=Yes" head="2" deprel="nmod:poss"/>
      <token n="2" word="brother" lemma="brother" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="nsubj"/>
      <token n="3" word="gives" lemma="give" upos="VERB" xpos="VBZ" feats="Tense=Pres" head="0" deprel="root"/>
      <token n="4" word="the" lemma="the" upos="DET" xpos="DT" head="5" deprel="det"/>
      <token n="5" word="cat" lemma="cat" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="iobj"/>
      <token n="6" word="fresh" lemma="fresh" upos="ADJ" xpos="JJ" head="7" deprel="amod"/>
      <token n="7" word="water" lemma="water" upos="NOUN" xpos="NN" feats="Number=Sing" head="3" deprel="obj"/>
      <token n="8" word="." lemma="." upos="PUNCT" xpos="." head="3" deprel="punct"/>
      <chunk layer="chunks" n="1" from="1" to="2" label="NP"/>
      <chunk layer="chunks" n="2" from="3" to="3" label="VP"/>
      <chunk layer="chunks" n="3" from="4" to="5" label="NP"/>
      <chunk layer="chunks" n="4" from="6" to="7" label="NP"/>
    </sentence>
  </document>
</corpusgui>
