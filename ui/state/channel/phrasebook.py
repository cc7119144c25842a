"""Text that most of a table's messages hold, which DEFLATE then need not spell out in each.

Sender and reader must have the very same bytes, so changing one needs a new protocol version.
"""

PHRASEBOOK = (
    b"Round Start Round End Slow turns: Fast turns: Players Enemies Success Failure Great "
    b'challenge","attack",{"rating":"defense":"bonus":"Health '
    b'skill","defense",{"dl":"die":"skill":"ties":"fail"'
    b'"stamina":"health":"fog_points":"experience":"damage","app",false,'
    b'"roll","word","call",0,0,[],"","",false,["attacks hits for misses Rolled Stamina '
    b'"]],true,false,false,[]]}],","",false,"",[]],["",true,false,"fast",[],{}],"'
    b'["",false,[["",0,[],[[["","Hit by ",[["harm","",1]],{},{},[],[],false],[{},[],[],{},[]],'
    b"]]]],[],[],0,[],[]]"
)
