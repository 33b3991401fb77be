WEIGHTS = dict(forward=.3,backward=.2,weighted=.25,source_words=.2,target_words=.2,example=-.5,single=-.3,seen=0,similar=0,similar_words=.3,size=.1,one_slot=0,two_slots=0,length=1.7,source_lost=-2,target_lost=-.3,empty=-.5,borrowed=-1,bare=0,
model=.7,near1=.9,near2=.6,near3=.4,near4=.3,straight=-1,inverted=-2,pronoun=1,spelling=-1.5,synonym=-3,hypernym=-6,dictionary=-6,untranslated=-30)
