// The English word classes. The triggers that use them are in english.ts.

import type { Grammar } from '../grammar.js';

export const ENGLISH_DEFINITIONS: Grammar['definitions'] = {
  adverb: `entirely | completely | definitely | definitively | fully | totally | wholly | clearly | convincingly | readily
    | reliably | confidently | conclusively | absolutely | safely | firmly | formally | effectively | essentially | easily
    | currently | presently | recently | previously | ever | yet | now | again | also | both | all | still | since | thus
    | really | actually | actively | specifically | otherwise | significantly | substantially | appreciably | materially
    | obviously | grossly | clinically | radiographically | sonographically | discretely | distinctly | particularly
    | necessarily | subsequently | ultimately | eventually | initially | repeatedly | spontaneously | well | quite | very
    | strongly | highly | adequately | sufficiently | always | usually | generally | typically | personally | explicitly | once | altogether
    | …ly`,
  modifier: `significant | substantial | appreciable | definite | definitive | obvious | clear | convincing | apparent | gross
    | evident | measurable | notable | noticeable | discernible | perceptible | major | marked | meaningful | real | much
    | interval | overall | further | new | other | additional | recent | current | known | prior | previous | past | acute
    | focal | specific | associated | significantly | particular | definable | demonstrable | visible | overt | frank
    | clinical | radiographic | sonographic | subjective | objective | personal | complete | full | identifiable | active`,
  definite: 'the | his | her | their | its | this | these | those | my | your',
  determiner: '<definite> | a | an | any | some',
  copula: 'is | are | was | were | be | been | being | remain{,s,ed} | appear{,s,ed} | seem{,s,ed}',
  auxiliary: 'has | have | had | do | does | did | can | could | may | might | will | would | should | must',
  verbChain: '[<auxiliary> | <copula> | <adverb>]{3}',
  inability: "cannot | can't | couldn't | unable | impossible",
  negation: `not | never | no longer | doesn't | didn't | don't | hasn't | hadn't | haven't | isn't | wasn't | aren't
    | weren't | won't`,
  pronoun: 'he | she | they | i | we | you',
  patient: "he | she | patient | pt | he's | she's",
  preposition: `of | for | with | to | in | on | at | from | by | about | after | before | during | into | within | over
    | under | upon | per | regarding | against | following | around | near | along | through | throughout | as`,
  observed: `seen | noted | identified | present | appreciated | detected | found | observed | demonstrated | visuali{zed,sed}
    | evident | reported | elicited | palpated | palpable | heard | apparent | felt | confirmed | visible | shown | audible
    | auscultated | detectable | appreciable | discernible | identifiable | demonstrable | documented | encountered | isolated
    | redemonstrated | witnessed | endorsed | recorded | described | depicted | revealed | reproduced | conspicuous`,
  perceive: `find | see | detect | identify | appreciate | elicit | palpate | feel | hear | visuali{ze,se} | demonstrate | show
    | reveal | confirm | locate | reproduce | observe | document | recall | remember | auscultate | discern | isolate | grow
    | disclose | uncover | note | express | make out | pick up | establish | verify | image | sense | obtain | provoke`,
  evidence: `evidence | sign{,s} | symptom{,s} | sx | finding{,s} | feature{,s} | indication{,s} | suggestion | stigmata
    | history | hx | episode{,s} | complaint{,s} | report{,s} | diagnosis | recurrence | presence | trace | criteria
    | concern{,s} | suspicion | problem{,s} | issue{,s} | trouble | use | usage | abuse | status | documentation | mention`,
  test: `test{,s,ing} | screen{,s,ing} | swab{,s} | culture{,s} | cx | serolog{y,ies} | antibod{y,ies} | ab | antigen | ag | pcr
    | rna | dna | naat | assay{,s} | panel | titer{,s} | titre{,s} | igg | igm | elisa | result{,s} | workup | toxin | smear{,s}
    | stud{y,ies} | evaluation | probe | stain{,s} | marker{,s} | load | mutation{,s}`,
  report: `report{s,ed} | state{s,d} | say{s} | said | note{s,d} | notice{s,d} | think{s} | thought | feel{s} | felt | believe{s,d}
    | describe{s,d} | mention{s,ed} | recall{s,ed} | relate{s,d} | claim{s,ed} | tell{s} | told | add{s,ed} | explain{s,ed}
    | confirm{s,ed} | indicate{s,d} | endorse{s,d} | complain{s,ed} | admit{s,ted} | acknowledge{s,d} | den{ies,ied}`,
  finite: `is | are | was | were | has | have | had | does | did | will | show{s,ed} | reveal{s,ed} | demonstrate{s,d} | found
    | present{s,ed} | came | comes | went | goes | became | becomes | develop{s,ed} | began | begins | start{s,ed} | got | gets
    | remain{s,ed} | continue{s,d} | persist{s,ed} | underwent | receive{s,d} | require{s,d} | need{s,ed} | suffer{s,ed}
    | sustained | experience{s,d} | fell | woke | awoke | took | takes | uses | ended | resulted | led | caused | returned
    | arrived | appear{s,ed} | look{s,ed} | exhibit{s,ed} | display{s,ed} | grew | identifies | disclosed | confirms | relapsed | progressed | collapsed
    | deteriorated | lapsed | slipped | landed | wound up | ran | gave | made | kept | keeps | died | lost | gained | yielded | <report>`,
  degree: `mild{,ly} | moderate{,ly} | severe{,ly} | trace | slight{,ly} | minimal | small | tiny | large | marked | some
    | occasional | intermittent | persistent | ongoing | continued | stable | unchanged | scattered | faint | loud | soft | few`,
  state: `worse | better | stable | unchanged | improv{ed,ing} | worsen{ed,ing} | persistent | ongoing | controlled | severe
    | mild | moderate | positive | constant | intermittent | bad | same | increas{ed,ing} | decreas{ed,ing}`,
  kin: `mother{,s} | father{,s} | mom{,s} | mum{,s} | dad{,s} | parent{,s} | sister{,s} | brother{,s} | sibling{,s} | son{,s}
    | daughter{,s} | aunt{,s} | uncle{,s} | cousin{,s} | niece{,s} | nephew{,s} | grand{mother,father,ma,pa,parent,son,daughter}
    | grand{mothers,fathers,parents,sons,daughters,child,children} | step{mother,father,son,daughter,sister,brother,child}
    | wife{,s} | husband{,s} | spouse | partner{,s} | girlfriend | boyfriend | fianc{e,ee} | relatives | mgm | mgf | pgm | pgf
    | roommate{,s} | housemate{,s} | flatmate{,s} | cellmate | classmate{,s} | teammate{,s} | coworker{,s} | colleague{,s}
    | friend{,s} | neighbo{r,rs,ur,urs} | caregiver | babysitter | nanny | boss | donor | student{s} | inmate{s}
    | playmate{,s} | schoolmate{,s} | workmate{,s} | carer | landlord | landlady | godmother | stepmom | stepdad | granny`,
  relative: `<kin> | family member{,s} | co worker{,s} | significant other | (household | close | sick | sexual) contact{,s}
    | (his | her | their | my | your | whose | "patient's" | another) [_]{2} (child | children | kid{,s} | baby | toddler | twin | newborn | infant)
    | (a | one | degree | close | distant | blood) relative | (identical | fraternal) twin | some{one,body} (at | in)`,
  kinModifier: `<determiner> | maternal | paternal | older | younger | elder | eldest | oldest | youngest | half | great | late
    | biological | adult | elderly | both | one | two | three | four | several | multiple | # | year | old | "patient's" | first`,
  count:
    '# | a | an | one | two | three | four | five | six | seven | eight | nine | ten | eleven | twelve | fifteen | forty | fifty | twenty | thirty | several | many | few',
  shortUnit: 'hour{,s} | hr{,s} | day{,s} | week{,s} | wk{,s}',
  longUnit: 'month{,s} | mo{,s} | year{,s} | yr{,s} | decade{,s}',
};

export const ENGLISH_CLASSES: Grammar['classes'] = {
  and: 'and',
  or: 'or | nor',
  connectives: `without | the | an | any | no | not | denies | denied | has | had | have | following | include{,s} | including
    | that | his | her | their | is | are | was | were | if | but`,
  prepositions: '<preposition>',
  light: `<adverb> | <modifier> | <determiner> | <copula> | <auxiliary> | <pronoun> | <patient> | <observed> | <perceive>
    | <evidence> | <test> | <report> | having | it | there | which | who | such | like | today | either | longer
    | experienc{e,es,ed,ing} | develop{,s,ed,ing} | suffer{,s,ed,ing} | complain{,ing} | notic{e,ing} | note | endorse | feeling
    | tak{e,es,en,ing} | took | us{es,ed,ing} | receiv{e,es,ed,ing} | get | gotten | given | start{,ed} | need{,s,ed} | requir{e,es,ed}
    | think | believe | know | aware | meet | met | exhibit{,s,ed} | show{s,ed} | reveal{s} | demonstrates | present{s,ed} | diagnosed
    | treated | suggest{,s,ive,ing} | consistent | compatible | suspicious | concerning | worrisome | diagnostic | typical
    | positive | remarkable | accompanied | complicated | followed | came | back | returned | difficult{y,ies} | area{,s}
    | member{,s} | relatives | risk{,s} | factor{,s} | time | point | tested | checked | screened | evaluated | died | told | said | voice{s,d} | express{es,ed} | claim`,
  finiteVerbs: '<finite>',
  singularVerbs: 'is | was',
  boundPrefixes: 'pre | pseudo | anti | hyper | hypo | para | peri | sub | semi | pro',
  yes: 'yes | y | true',
  no: 'no | n | none | false | denies | denied | never',
  unknown: 'unknown | unsure | maybe',
  yesColumns: 'yes | y | true | present | positive | pos | admits | reports | endorses',
  noColumns: 'no | n | false | absent | negative | neg | denies | denied | never',
  fillers: `is | was | were | are | has | been | of | at | to | now | today | still | level{,s} | value | result | reading | score
    | measured | checked | noted | found | be | came | back | returned | remain{s,ed} | elevated | high | low | increased
    | decreased | rose | fell | dropped | up | down | about | around | approximately | near | only | ago | currently`,
  dateIntroducers: 'on | in | from | since | last',
  durationUnits: '<shortUnit> | <longUnit> | time{,s}',
  rangeIntroducers: 'ref | reference | range | normal | nl | interval',
  languageMarkers: `the | and | of | with | is | was | for | to | not | has | had | she | his | her | denies | without | or | in | on
    | patient | pt | history | negative | yes | are | were`,
};
