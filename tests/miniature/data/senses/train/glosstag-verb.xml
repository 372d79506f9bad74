<wordnet>
<def id="v1"><wf>to</wf><wf><id sk="sleep%2:29:00::"/>sleep</wf><wf>on</wf><wf>a</wf><wf>bench</wf></def>
</wordnet>
