"""Text that most of a table's messages hold, which DEFLATE then need not spell out in each.

Sender and reader must have the very same bytes, so changing one needs a new protocol version.
What a version adds goes at the start, since DEFLATE counts from the end.
"""

PHRASEBOOK = (
    b'{"armour":0}]],{},{},[],[],false],[{},[],[],{},[]],'
    b'[[["",false,{},[],"",{"":[0,,{"":""},0,false]},[],[],[],[],[["'
    b'",false,false,"",[],[]]],[["",false,false,"",[["Health",,false]],[]]],{"'
    b'",true,false,"",[],{},[]]}]],[["","beats","gm","",,0,[],"Success","",false,[["",["","'
    b'"],"Hit for 2","bad",[[6,5,""]],false,[[4,2,""]],"","",""],["fumble",["","'
    b'"],"Hit for 3","good",[[6,4,""]],false,[[6,3,""]],"","",""]],[],"",[]],["'
    b'"],"Epic Fail","best",[[6,1,""]],false,[],"","",""]],[],"",[]]],,[],,{}]],[],{"'
    b',0,[],[[["","Hit by ",[["harm","",2,{}]],{},{},[],[],false],[{},[],[],{},[]],'
    b"]]]]},0,0,false]"
    b"Stealth Negotiation Detection Traversal Skirmisher Perceive Persuasion Athletic Climb "
    b"Perception Intelligence Toughness Dexterity Presence Heart Agility with Strength "
    b'Brace Dodge Block Epic Fail","Critical Success","Great Success","Failure and\xe2\x80\xa6",'
    b'"Failure but\xe2\x80\xa6","Miss","Prevented","Critical hit for "critical",["fumble",["'
    b' against Rating against DL ."],"",[]]],"Players\xe2\x80\x99 turn",false,[["'
    b' red"," orange"," gold"," green"," teal"," blue"," purple"," pink"," brown"," indigo",'
    b'",false,false,"",[["Stamina",["Health",,false],["Fog Points",0,true]],[]],["'
    b'",true,false,false,[]]}],"",0,{"",true,false,"",[],{},[]],"","",false,false,"",[],[]],["'
    b'.challenge",{"rating":".skill",{"dl":""},{"attribute":[""],"skill":["'
    b'"],false]],0,{}],["","",[],[[""],[],[],[],[],[[""call","gm","",0,0,[],"","",false,[],["Roll '
    b'"},0,false],"","beats","gm","",,0,1,[],"","",false,[["",["","",""],"Hit for '
    b'","worst","best","bad","good",[[12,,"lower"],[6,,""]],false,[],"","",""]],[],"",[]],["'
    b'[[["",false,{},[],"said","gm",[],"",[]]],[],{},0,0,false]'
    b"Round Start Round End Slow turns: Fast turns: Players Enemies Success Failure Great "
    b'challenge","attack",{"rating":"defense":"bonus":"Health '
    b'skill","defense",{"dl":"die":"skill":"ties":"fail"'
    b'"stamina":"health":"fog_points":"experience":"damage","app",false,'
    b'"roll","word","call",0,0,[],"","",false,["attacks hits for misses Rolled Stamina '
    b'"]],true,false,false,[]]}],","",false,"",[]],["",true,false,"fast",[],{}],"'
    b'["",false,[["",0,[],[[["","Hit by ",[["harm","",1]],{},{},[],[],false],[{},[],[],{},[]],'
    b"]]]],[],[],0,[],[]]"
)
