<corpus lang="en">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="a" pos="DET">A</wf><instance id="d0.s0.t1" lemma="cat" pos="NOUN">cat</instance>
<instance id="d0.s0.t2" lemma="jump" pos="VERB">jumps</instance>
<wf lemma="from" pos="ADP">from</wf><wf lemma="the" pos="DET">the</wf><instance id="d0.s0.t5" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="into" pos="ADP">into</wf><wf lemma="the" pos="DET">the</wf><instance id="d0.s0.t8" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos=".">.</wf></sentence>
</text>
</corpus>
