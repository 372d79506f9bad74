<wordnet>
<def id="r1"><wf>like</wf><wf>a</wf><cf><id sk="cat%1:05:00::"/>cat</cf></def>
</wordnet>
