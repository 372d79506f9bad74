<corpus lang="en">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s0.t1" lemma="small" pos="ADJ">small</instance>
<instance id="d0.s0.t2" lemma="cat" pos="NOUN">cat</instance>
<instance id="d0.s0.t3" lemma="sleep" pos="VERB">sleeps</instance>
<wf lemma="on" pos="ADP">on</wf><wf lemma="the" pos="DET">the</wf><instance id="d0.s0.t6" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="of" pos="ADP">of</wf><wf lemma="the" pos="DET">the</wf><instance id="d0.s0.t9" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos=".">.</wf></sentence>
<sentence id="d0.s1">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s1.t1" lemma="dog" pos="NOUN">dog</instance>
<instance id="d0.s1.t2" lemma="jump" pos="VERB">jumps</instance>
<wf lemma="on" pos="ADP">on</wf><wf lemma="a" pos="DET">a</wf><instance id="d0.s1.t5" lemma="bench" pos="NOUN">bench</instance>
<wf lemma="." pos=".">.</wf></sentence>
<sentence id="d0.s2">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s2.t1" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="has" pos="VERB">has</wf><wf lemma="our" pos="PRON">our</wf><instance id="d0.s2.t4" lemma="money" pos="NOUN">money</instance>
<wf lemma="." pos=".">.</wf></sentence>
<sentence id="d0.s3">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s3.t1" lemma="hot" pos="ADJ">hot</instance>
<instance id="d0.s3.t2" lemma="dog" pos="NOUN">dog</instance>
<instance id="d0.s3.t3" lemma="sleep" pos="VERB">sleeps</instance>
<wf lemma="in" pos="ADP">in</wf><wf lemma="the" pos="DET">the</wf><instance id="d0.s3.t6" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos=".">.</wf></sentence>
<sentence id="d0.s4">
<wf lemma="a" pos="DET">A</wf><instance id="d0.s4.t1" lemma="hot" pos="ADJ">hot</instance>
<instance id="d0.s4.t2" lemma="dog" pos="NOUN">dog</instance>
<instance id="d0.s4.t3" lemma="jump" pos="VERB">jumps</instance>
<wf lemma="." pos=".">.</wf></sentence>
</text>
</corpus>
