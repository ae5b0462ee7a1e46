// The syntax of a .vigil or .partrap file; docs/language.md and docs/partrap.md give its meaning.
//
// Operators are parsed by loops, not by recursion, so that only brackets deepen the parser's stack.
// Between lexer and parser, compiler/syntax/scan.cpp settles the words whose part depends on their
// neighbours: units, windows, operators that serve as names, and several words that make one name.
// It also makes the KW_ tokens, whose words are plain names elsewhere; see scan_claims.cpp and
// scan_features.cpp.
grammar Vigil;

tokens {
  UNIT, WINDOW, COUNT, BARE_CLAIM,
  KW_PROPERTY, KW_EXTERN, KW_IMPORT, KW_FROM, KW_AS,
  KW_AFTER, KW_BEFORE, KW_WITHIN, KW_BETWEEN, KW_SINCE, KW_UNTIL, KW_GIVEN, KW_FIRST, KW_LAST,
  KW_EACH, KW_FORALL, KW_EXISTS, KW_ABSENCE_OF, KW_OCCURRENCE_OF, KW_FOLLOWED_BY, KW_PRECEDED_BY,
  KW_PREVENTS, KW_FOR, KW_SET, KW_WHERE, KW_AND, KW_OR,
  KW_FEATURE, OPEN_FEATURE, CLOSE_FEATURE, KW_RESOURCE, KW_RANK, KW_PROVIDES, KW_NEEDS, KW_EXCLUDES,
  KW_WHEN, KW_USES, KW_IMPLEMENTATION
}

spec : (declaration | feature)* EOF ;

// The text of `-e`.
bare
  : (declaration | feature)*
    ((keying ':')? (sentence | formula probability? | BARE_CLAIM claim) terminator?)? EOF
  ;

// Declarations

declaration
  : (clock | period | event | lines | field | definition | property | external | imports | resources)
    terminator
  ;
terminator  : ';' | '.' ;

clock       : 'time' ((paths clockUnit? clockFormat? | clockUnit | clockFormat) clockZone? | clockZone) ;
clockUnit   : 'in' UNIT ;
clockFormat : 'format' STRING ;
clockZone   : 'zone' STRING ;
lines       : 'lines' (STRING | ID) ;
period      : 'period' bound ;
event       : 'event' path ;
field       : 'field' paths (':' fieldType)? hold='hold'? ;
fieldType   : 'enum' '(' choice (',' choice)* ')' | ID ;
choice      : name | STRING | NUMBER ;
definition  : keyword=('const' | 'let') name '=' formula ;
paths       : path (',' path)* ;
path        : name MEMBER* ;

property
  : 'require' title keying? ':' sentence
  | 'formula' title keying? ':' formula probability?
  | KW_PROPERTY title keying? ':' claim
  ;

title  : name | STRING ;
keying : 'per' paths ('until' condition idle? | idle ('until' condition)?)? ;
idle   : 'idle' bound ;

external  : KW_EXTERN name '(' (parameter (',' parameter)*)? ')' ':' ID ;
parameter : (name ':')? ID ;

imports
  : KW_IMPORT imported (',' imported)*
  | KW_FROM path KW_IMPORT (imported (',' imported)* | '(' imported (',' imported)* ')')
  ;
imported : path (KW_AS name)? ;

// Features; docs/features.md gives their meaning.

resources : KW_RESOURCE paths ;
feature   : KW_FEATURE name OPEN_FEATURE (declaration | clause terminator)* CLOSE_FEATURE terminator? ;

clause
  : KW_RANK amount
  | (KW_PROVIDES | KW_NEEDS | KW_EXCLUDES) service (',' service)*
  | KW_WHEN formula
  | KW_USES usage (',' usage)*
  | KW_IMPLEMENTATION library=STRING name?
  ;

service : path | STRING ;
usage   : path amount ;

// ParTraP. A claim is a flat list, which build_claims.h gives its shape. It also tells an event in
// parentheses from a claim, since the parser would have to look past them, which is slow.

claim      : claimPart (connective claimPart)* ;
connective : KW_AND | KW_OR | IMPLIES | IFF ;
claimPart  : claimPrefix* pattern ;

claimPrefix
  : keyword=NOT
  | (KW_WITHIN bound)? keyword=(KW_AFTER | KW_BEFORE) which happening ','
  | keyword=KW_GIVEN which happening ','
  | keyword=KW_BETWEEN happening KW_AND happening ','
  | keyword=KW_SINCE happening KW_UNTIL happening ','
  | keyword=(KW_FORALL | KW_EXISTS) name 'in' disjunction ','
  ;

which : KW_FIRST | KW_LAST | KW_EACH ;

pattern
  : keyword=KW_ABSENCE_OF happening
  | keyword=KW_OCCURRENCE_OF count=(NUMBER | COUNT)? happening
  | ('(' claim ')' | members)
    ( keyword=(KW_FOLLOWED_BY | KW_PRECEDED_BY) happening (KW_WITHIN bound)?
    | keyword=KW_PREVENTS happening (KW_FOR bound)?
    )?
  ;

happening : '(' happening ')' | members ;
members   : (member | KW_SET '(' member (',' member)* ')') (KW_WHERE disjunction)? ;
member    : eventType name? ;
eventType : ID | QUOTED | STRING ;

// Structured English. Alternatives part before a condition or after it, never by looking past one,
// which is slow.

sentence : (scope ','?)? (invariant | occurrence | duration | conditional) probability? ;

scope
  : keyword='globally'
  | keyword='before' closes=condition
  | keyword='after' opens=condition ('until' closes=condition)?
  | keyword='between' opens=condition 'and' closes=condition
  ;

invariant : ('it' 'is' | ITS) how=('always' | 'never') 'the' 'case' 'that' condition holds? timing? ;

occurrence : condition (eventually timing? | holds? (atMost | instant | longRun | lasting | recurring)) ;
atMost     : ('at' 'most' amount ('times' | 'time') | rows='on' 'at' 'most' amount ('rows' | 'row')) timing? ;
instant    : 'after' bound ;
longRun    : 'in' 'the' 'long' 'run' ;
lasting    : 'without' 'interruption' 'until' condition holds? timing? ;
recurring  : 'repeatedly' ('every' bound)? ;

duration
  : 'once' condition satisfied? ','? 'it' 'remains' 'so' 'for'
    ('at' side=('least' | 'most') | side='less' 'than') bound
  ;

conditional
  : 'if' condition (holds | hasOccurred)? (link+ (allHold | haveOccurred)?)? ','? 'then'
    (response | precedence)
  ;

response
  : 'in' 'response' condition
    ( holds? continually='continually' timing?
    | (eventually | holds)? timing? without? (link+ allEventually?)?
    )
  ;

precedence
  : 'it' 'must' ('be' | 'have' 'been') 'the' 'case' 'that' condition hasOccurred?
    (link+ haveOccurred?)? timing? (without closing? | closing without?)?
  ;

closing : 'before' condition holds? ;

// A timing or a without that could also be the pattern's is the link's.
link : ('followed' 'by' | 'and' 'afterwards') condition timing? without? ;

timing
  : 'within' upper=bound
  | 'after' lower=bound
  | 'between' lower=bound 'and' upper=bound
  ;

probability
  : 'with' 'a' 'probability'
    (side=('lower' | 'less' | 'greater') orEqual? 'than' | 'of'? 'at' side=('least' | 'most'))
    amount (',' decimals=NUMBER)? percent=('%' | 'percent')?
  ;

without   : 'without' condition ('holding' | '[' 'holding' ']')? 'in' 'between' ;
condition : '{' formula '}' ;
amount    : minus='-'? NUMBER | name ;

holds         : 'holds' | '[' 'holds' ']' ;
allHold       : 'hold' | 'holds' | '[' ('hold' | 'holds') ']' ;
hasOccurred   : 'has' 'occurred' | '[' 'has' 'occurred' ']' ;
haveOccurred  : ('have' | 'has') 'occurred' | '[' ('have' | 'has') 'occurred' ']' ;
eventually    : holds 'eventually' | 'eventually' holds? | '[' 'eventually' 'holds' ']' ;
allEventually : 'eventually' allHold? | allHold | '[' 'eventually' ('hold' | 'holds') ']' ;
satisfied     : 'becomes' 'satisfied' | '[' 'becomes' 'satisfied' ']' ;
orEqual       : 'or' 'equal' | '[' 'or' 'equal' ']' ;

// Formulas, loosest first

formula     : implication (IFF implication)* ;
implication : disjunction (IMPLIES disjunction)* ;
disjunction : conjunction (('or' | OR) conjunction)* ;
conjunction : temporal (('and' | AND) temporal)* ;
temporal    : prefixed (infix prefixed)* ;
prefixed    : prefix* comparison ;

infix : strictly='strictly'? op=('until' | 'since') interval? | op='unless' ;

prefix
  : op=NOT
  | op=('always' | '[]' | BOX | 'historically' | 'next' | 'previous') interval?
  | strictly='strictly'? op=('eventually' | DIAMOND | 'once') interval?
  ;

interval : left=('[' | '(') bound ',' bound right=(']' | ')') ;
bound    : (minus='-'? NUMBER | name | INFINITE) unit? ;
unit     : UNIT | 'time' ('units' | 'unit') ;

// Expressions, loosest first

comparison : sum (ops+=('=' | '==' | NE | '<' | LE | '>' | GE | 'in') sum)* ;
sum        : product (ops+=('+' | '-') product)* ;
product    : operand (ops+=('*' | '/' | '%') operand)* ;
operand    : (signs+='-')* atom suffix* ;
suffix     : MEMBER | '[' formula ']' ;

atom
  : NUMBER unit?
  | STRING
  | BOOLEAN
  | PYTHON
  | name (call='(' arguments? ')')?
  | WINDOW interval call='(' arguments ')'
  | group='(' formula ')'
  | condition
  | '[' arguments? ']'
  | '[]'
  ;

arguments : formula (',' formula)* ;

// Every word but an operator can be a name.
name
  : ID | QUOTED | UNIT
  | 'time' | 'format' | 'event' | 'field' | 'hold' | 'enum' | 'const' | 'let' | 'require'
  | 'formula' | 'globally' | 'before' | 'after' | 'between' | 'it' | 'is' | 'never' | 'the'
  | 'case' | 'that' | 'if' | 'then' | 'response' | 'continually' | 'must' | 'be' | 'have' | 'been'
  | 'within' | 'without' | 'holding' | 'holds' | 'has' | 'occurred' | 'units' | 'unit' | 'period'
  | 'per' | 'idle' | 'at' | 'most' | 'least' | 'less' | 'than' | 'times' | 'on' | 'rows' | 'row'
  | 'long' | 'run' | 'interruption' | 'repeatedly' | 'every' | 'becomes' | 'satisfied' | 'remains'
  | 'so' | 'for' | 'followed' | 'by' | 'afterwards' | 'with' | 'a' | 'probability' | 'lower'
  | 'greater' | 'equal' | 'of' | 'percent' | 'zone' | 'lines'
  ;

// Tokens

IFF      : '<->' | 'iff' | '\u2194' ;
IMPLIES  : '->' | 'implies' | '\u2192' ;
OR       : '||' | '\u2228' ;
AND      : '&&' | '\u2227' ;
NOT      : '!' | 'not' | '\u00AC' ;
BOX      : [\u25A1\u25FB\u2610] ;
DIAMOND  : '<>' | [\u25C7\u25CA\u22C4] ;
NE       : '!=' | '\u2260' ;
LE       : '<=' | '\u2264' ;
GE       : '>=' | '\u2265' ;
INFINITE : [\u221E] ;
ITS      : [Ii] 't' ['\u2019] 's' ;
BOOLEAN  : [Tt] 'rue' | 'TRUE' | [Ff] 'alse' | 'FALSE' ;

NUMBER
  : ([0-9]+ ('.' [0-9]+)? | '.' [0-9]+) ([eE] [+\-]? [0-9]+)?
  | '0' [xX] [0-9a-fA-F]+
  ;

STRING
  : '"' (~["\\\r\n] | '\\' ~[\r\n])* '"'
  | '\'' (~['\\\r\n] | '\\' ~[\r\n])* '\''
  | '\u201C' ~[\u201D\r\n]* '\u201D'
  | '\u2018' ~[\u2019\r\n]* '\u2019'
  ;

// A dollar sign in one of Python's strings does not end it.
PYTHON : '$' (~[$'"#] | PYTHON_STRING | '#' ~[$\r\n]* [\r\n])* ('#' ~[$\r\n]*)? '$' ;

fragment PYTHON_STRING
  : '"' (~["\\\r\n] | '\\' .)* '"'
  | '\'' (~['\\\r\n] | '\\' .)* '\''
  | '"""' ('"'? '"'? (~["\\] | '\\' .))* '"""'
  | '\'\'\'' ('\''? '\''? (~['\\] | '\\' .))* '\'\'\''
  ;

// A backtick within backticks is doubled.
QUOTED : '`' (~[`\r\n] | '``')+ '`' ;
ID     : (LETTER | '@') (LETTER | [0-9])* ;
MEMBER : '.' (ID | QUOTED) ;

// Wider than Unicode's letters, whose table would slow every start. The scanner narrows it.
fragment LETTER
  : [a-zA-Z_\u00AA\u00B2\u00B3\u00B5\u00B9\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF]
  | [\u2070-\u218F\u2C00-\u2FFF\u3001-\uFEFE\uFF00-\u{10FFFF}]
  ;

SPACE        : [ \t\r\n\f\u00A0\u2000-\u200B\u202F\u205F\u3000\uFEFF]+ -> skip ;
LINE_COMMENT : ('#' | '//') ~[\r\n]* -> skip ;
COMMENT      : '/*' .*? '*/' -> skip ;

// No rule accepts these, so they are reported like any other misplaced token.
INVALID : '/*' | '=>' | '==>' | '<=>' | '-->' | '=<' | '===' | '!==' | '**' | . ;
