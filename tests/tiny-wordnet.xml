<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="tiny" label="A tiny wordnet" language="en" email="none@example.org" license="MIT" version="1">
    <LexicalEntry id="tiny-dog-n">
      <Lemma writtenForm="dog" partOfSpeech="n"/>
      <Sense id="tiny-dog__1.05.00.." synset="tiny-1-n"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-labradoodle-n">
      <Lemma writtenForm="labradoodle" partOfSpeech="n"/>
      <Sense id="tiny-labradoodle-1" synset="tiny-2-n"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-seal-n">
      <Lemma writtenForm="seal" partOfSpeech="n"/>
      <Sense id="tiny-seal-1" synset="tiny-3-n"/>
      <Sense id="tiny-seal-2" synset="tiny-4-n"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-animal-n">
      <Lemma writtenForm="aquatic mammal" partOfSpeech="n"/>
      <Sense id="tiny-animal-1" synset="tiny-5-n"/>
    </LexicalEntry>
    <Synset id="tiny-1-n" ili="i46360" partOfSpeech="n">
      <Definition>a pet that barks</Definition>
    </Synset>
    <Synset id="tiny-2-n" ili="" partOfSpeech="n">
      <Definition>a curly cross of two breeds</Definition>
      <SynsetRelation relType="hypernym" target="tiny-1-n"/>
    </Synset>
    <Synset id="tiny-3-n" ili="i58595" partOfSpeech="n">
      <Definition>a stamp pressed on a document</Definition>
    </Synset>
    <Synset id="tiny-4-n" ili="" partOfSpeech="n">
      <Definition>a flippered swimmer that hunts under ice</Definition>
      <SynsetRelation relType="hypernym" target="tiny-5-n"/>
    </Synset>
    <Synset id="tiny-5-n" ili="i46239" partOfSpeech="n">
      <Definition>a warm-blooded beast of the water</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
