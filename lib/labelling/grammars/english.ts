import type { Grammar } from '../grammar.js';
import { NEGATION_DEFINITIONS, NEGATION_TRIGGERS } from './english-negation.js';
import { ENGLISH_CLASSES, ENGLISH_DEFINITIONS } from './english-words.js';

const DEFINITIONS: Grammar['definitions'] = {
  quit: 'quit | stopped | gave up | given up | discontinued | ceased | abstinent | sober',
  quitSubject: '[but | and | although | however | though | which] [<patient>] [has | had] [since]',
  pastTime: `[<count> | about | over | some]{2} <longUnit> (ago | earlier | prior | previously | back) | long ago | last year
    | in the [remote | distant] past | (as a | in | during) [his | her] (child | childhood | infancy | teen{,s,ager} | youth | adolescence
      | girl | boy | kid | baby | infant | toddler | college | (high | grade) school | young (man | woman | adult) | twenties | thirties)`,
  counsel: `counsel{,ed,led,ing,ling} | educat{e,ed,ion} | warn{,ed} | caution{,ed} | instruct{,ed} | advised | taught | teaching
    | informed | discuss{,ed} | review{,ed} | explain{,ed} | went over | told | aware | talked | spoke | reminded | alerted | briefed`,
  year: Array.from({ length: 100 }, (_, i) => 1940 + i).join(' | '),
  harm: '(side | adverse) (effect{,s} | event{,s} | reaction{,s}) | complication{,s} | toxicit{y,ies}',
  relatives: '[<kinModifier>]{3} <relative>',
};

const TRIGGERS: Grammar['triggers'] = {
  historical: {
    before: `history [<copula>] [also] (of | (significant | notable | remarkable | positive | pertinent) for | includ{es,ing})
      | (medical | surgical | past | psychiatric) history | hx | h/o | pmh | pmhx | psh | medical problems | comorbidities
      | known to have | social history : [<patient> | the patient] den{ies,ied} | problem list | risk factors including | used to | in the past ,`,
    near: `previous{,ly} | prior | remote{,ly} | former{,ly} | childhood | status post | s/p | sequela{,e} of | unchanged | longstanding
      | [<quitSubject>] <quit> [<count> | in | about | nearly | almost | approximately | over] | (recovered | recovery | remission) from | survivor of | (once | formerly) (had | was) | was a [_]{2} (smoker | drinker)`,
    next: 'old | past | ex [cigarette | tobacco | heavy] | known | reformed | healed | (man | woman | male | female | gentleman | lady) with * [*]{6} who (present{s,ed} | comes | came)',
    previous: 'survivor | (history | hx) [$ | <copula>]',
    after: `<pastTime> | by history | (in | until) [_ [of]] <year> | at [the] age [of] <count> | in remission
      | [<quitSubject>] (quit | stopped | gave up) ($ | in | <count> | about | when | nearly | almost | approximately | over | at | last)`,
    answers: `(history | hx) [of] | h/o | past | prior | previous{,ly} | remote | [<patient> | the patient] <quit> [*]{5}
      | (former{,ly} | ex | past | previous | prior | remote) [_ | use]{2} | <pastTime> | in remission | [_] <year>`,
    pseudo: `(<shortUnit> | recent) (history | hx | h/o) [of] | <count> month{,s} (history | hx) [of] | (<longUnit> | <shortUnit>) old
      | history of [the] (present | presenting) (illness | complaint) | history and physical | prior to | (social | family | soc | fam | clinical) (history | hx) [:]
      | (in | over | for | during | within) the past (<shortUnit> | <count> | <longUnit> | couple) | (<copula> | get | got) used to
      | (to | should | must | will | <negation> [<adverb>] | "can't" | cannot) (quit | stopped) | since <pastTime>
      | (began | started | starting | beginning | onset) [*]{3} (<pastTime> | in [_] <year> | at [the] age)`,
    terminators:
      '<contrast> | <presentation> | who | which | current | continues | still | presently | active{,ly} | coming | recent | , with | (seen | here | referred | evaluated | scheduled) (for | with | in)',
    clauses:
      'report{s} | states | found | noted | (, | and) (has | is | <patient> | the patient | developed) | smokes | drinks',
  },
  hypothetical: {
    before: `if | unless | in case [of] | in the (event | case) (of | that) | (as needed | prn | "p.r.n.") for | lest
      | to (prevent | avoid | minimi{ze,se}) | prevention of | (prophylaxis | ppx | prophylactic{,ally} | vaccinat{ed,ion} | immuni{zed,zation}) (for | against)
      | (risk{,s} | chance{,s} | potential | danger{,s} | hazard{,s}) (of | for) | risks | risk factors for | protect{,s,ion} (against | from)
      | (possible | potential | common | rare | expected) <harm> | <harm> [of * [*]{2}] [can | may | might | could] (include | such as | including | like)
      | (can | may | might | could | would) [<adverb> | sometimes | rarely | occasionally | potentially]
        (cause | lead to | result in | include | develop | experience | produce | trigger | induce | precipitate | provoke | notice | get | progress to)
      | <counsel> [<patient> | the patient | him | her] [on | about | regarding | of | re] [the] [warning] (signs | symptoms | <harm> | possibility)
      | (warn{,ed} | caution{,ed}) [<patient> | the patient | him | her] (about | of | regarding | against)
      | should (<pronoun> | there | the patient | any) | ^ should | should _ [*]{4} (occur | develop | arise | recur | appear | worsen | persist)
      | (return | call | come back | watch{,ing} | monitor{,ed,ing} | observe{,d} | look out | lookout | alert | vigilant)
        [out | also | back | closely | carefully | immediately | promptly] for
      | (return{,ing} | come back | go | come | report) to the [nearest] (emergency | er | ed) | seek (care | help | medical | immediate | emergency | urgent)
      | (call | contact | notify | phone) (your | his | her | us | the (office | doctor | clinic) | with | md | 911) | report any
      | (to | should | please) call | (should | please) return | return precautions | (warning | danger) (signs | symptoms)
      | ^ were _ [*]{3} to (occur | develop | appear | recur | arise) | ^ were (a | an | any | there | <pronoun>) [*]{3} to
      | (prone | susceptible | predisposed | vulnerable) to | (sometimes | rarely | can be | may be) associated with | let (us | me) know
      | (come | return | call) [in | back] [right away | immediately | sooner] (with | for) any | whenever | at the first sign`,
    near: 'prn | prevent{s,ing}',
    previous:
      'prophylaxis | ppx | prevention | precautions | risk | vaccin{e,es,ation} | immuni{zation,sation} | booster',
    after: `(may | can | might | could) [<adverb>] (occur | develop | result | happen | arise | recur | ensue | follow)
      | (is | are) [a | an] (possible | potential | known | common | rare) (<harm> | risk{,s}) | (is | are) [a] risk{,s}`,
    pseudo: `(even | little | few) if | if (negative | needed | necessary | any $ | possible | tolerated) | risk factor{,s} (include{,s} | including | are | :)
      | (unclear | uncertain | unsure | unknown | sure | clear | asked) if | (but | and) [is | are] not limited to`,
    terminators: 'but | however | although | because | since | due to | secondary to | given | who',
    adjuncts: 'from <definite> | in (a | this) patient | for (his | her)',
  },
  family: {
    before:
      '<relative> [[,] who | with] | (family | fam) (history | hx | h/o) | fhx | fh | familial history | family (has | had)',
    after: `(in | among | affect{s,ed,ing}) (<relatives> | maternal | paternal | [the | his | her] family)
      | (runs | run | ran) in | on [the | his | her] (maternal | paternal | "mother's" | "father's") side`,
    answers:
      '<relatives> [(and | or) <relatives>] [at [age] # | age # | #] | maternal | paternal | family [history | hx]',
    // A relative who accompanies the patient, reports the history or gives care is not the experiencer.
    pseudo: `(with | by | per | to | from | for | told | called) <relatives> [and <relatives>]
      | (by | per | (present{s,ed,ing} | here | came | comes | arrived | seen) [today] with) <relatives> with
      | <relative> [who] [has | had | is | was | <adverb>]{2} (<report> | report{,ing} | state | say | think | feel | believe | note | notice | describe
        | call{s,ed} | brought | bring{s} | drove | found | saw | witnessed | observed | heard | gave | gives | given | giving | administer{s,ed} | applied | put | used
        | took (him | her) | picked | checked | measured | keeps | kept | sent | made | insist{s,ed} | (here | present) and | cares | thinks
        | tried | request{s,ed,ing} | ask{s,ed,ing} | want{s,ed} | concerned | worrie{d,s} | fear{s} | wonder{s,ed} | suspects | help{s,ed} | assists
        | manages | provide{s,d} | accompanie{s,d} | present | at [the] bedside | agree{s,d} | understand{s} | aware | informed | counsel{ed,led}
        | educated | instructed | advised | updated | translat{es,ed,ing} | (took | takes | treated) (him | her | the patient))
      | (shx | sh | social [history | hx]) [and] (fhx | fh | family (history | hx)) | (fhx | fh | family) [and] (shx | sh | social)
      | <relative> [*]{2} (concern{,s} | request | report | knowledge) | (married | has) [with] <count> <kin> ($ | and)
      | (when | after | before | until) (he | she)`,
    terminators: `<presentation> | patient | pt | he | she | him | i | but | however | states | stated | says | said | personal{,ly}
      | himself | herself | self | and (describes | reports | notes | thinks | feels)`,
    adjuncts: '(for | on | about | to) <definite>',
  },
};

export const ENGLISH: Grammar = {
  definitions: { ...ENGLISH_DEFINITIONS, ...NEGATION_DEFINITIONS, ...DEFINITIONS },
  classes: ENGLISH_CLASSES,
  triggers: { ...NEGATION_TRIGGERS, ...TRIGGERS },
};
