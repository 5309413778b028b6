// The English triggers of negation and uncertainty, which mask each other.

import type { Grammar } from '../grammar.js';

export const NEGATION_DEFINITIONS: Grammar['definitions'] = {
  contrast: `but | however | although | though | except | excepting | apart from | aside from | other than | besides | whereas
    | while | whilst | nevertheless | nonetheless | because | save for | [with] [the] exception (of | being) | barring | albeit | outside of | beyond | excluding | secondary to
    | (cause{,s} | source{,s} | etiology | aetiology | reason | explanation | origin | trigger{,s} | precipitant{,s}) (of | for)`,
  presentation:
    'present{s,ed,ing} | admitted | complain{s,ed,ing} | c/o | comes | came | now | today | currently | transferred | brought',
  /** A subject and its verb, after a comma or "and". */
  newClause: `(, [and] | and) (
      (<definite> | there | it) [*]{5} (<finite> | <auxiliary>)
    | [a | an] _ [_]{3} (is | was | has | persist{s,ed} | continue{s,d} | remain{s,ed} | show{s,ed} | reveal{s,ed} | began | started)
    | _ [_]{2} (are | were | have | still) [<adverb> | been]{2} <state>)`,
  exclude: 'exclude | rule out | r/o | eliminate | discount | dismiss',
  excluded: "excluded | ruled out | r/o'd | eliminated | discounted | dismissed",
  resolved:
    'resolved | cleared | subsided | disappeared | abated | gone [away] | went away | ceased | remitted',
  resolution: 'resolution | clearing | clearance | disappearance | cessation',
  partly: `partial{,ly} | partly | incomplete{,ly} | near{,ly} | almost | mostly | largely | somewhat | virtually | slow{,ly}
    | gradual | minimal | some | slight | continued | ongoing | progressive | further`,
  change: `change{,s} | increase | decrease | improvement | worsening | progression | relief | reduction | interval (growth | enlargement)
    | difference | regression | deterioration | response | benefit | control | effect | <resolution>`,
  negative: 'negative | neg | - ve | nonreactive | non reactive | undetectable | undetected',
};

export const NEGATION_TRIGGERS: Grammar['triggers'] = {
  negated: {
    before: `no | <negation> | without | w/o | w/out | declin{es,ed} any | neither | nor | nil | zero | sans | ø | den{y,ies,ied,ying} | denial of | lack{s,ed,ing}
      | [<copula>] (<negative> | unremarkable | ruled out | r/o'd) for | pertinent negatives | (^ | :) (negative{,s} | absent) :
      | (free | clear | devoid | absence | lack | none) of | free from | [complete | full] <resolution> of | rather than | instead of
      | (nothing | no * [*]{3}) (to | that would) (suggest | indicate | support) | (argue{s,d} | speaks | evidence) against
      | no [<modifier>] change{,s} in (vision | hearing | weight | appetite | bowel | bladder | voice | sleep | mood | mental | stool{,s})
      | no [<modifier>] (concern{,s} | suspicion | suggestion) (for | of)
      | (<inability> | fail{,s,ed,ure}) [to | <adverb>]{3} <perceive> | (<negation> [<adverb>] | (no | without) * [*]{3}) (suggestive of | (suspicious | concerning | worrisome) for)
      | <negation> (believe | think | feel) [that] (<patient> | the patient | there | this | it) (has | had | is | was | are)`,
    near: '(<copula> | now | taken) off | absent | <negative> | rules out | ruled out | exclude{s,d} | ruling out',
    next: 'non [cigarette | tobacco | cigar | pipe | alcohol | drug] | - | "(-)" | resolved',
    after: `[<copula> | <auxiliary>] <excluded> | <resolved> | <test> <negative> | <negative> $
      | <copula> [<adverb>]{2} (absent | denied | lacking | <negative>) | (came (back | out) | come{,s} back | return{s,ed} | resulted | read | reported | interpreted | proved | tested) [as] <negative>
      | (<negation> | <inability>) [be | been | <adverb> | as | currently]{3} <observed>
      | <negation> [a | an] (problem | issue | feature | concern) $ | <negation> [<adverb>] (recur{,red} | occur{,red} | return{,ed}) $`,
    previous: `free | absent | denied | <negative> | ~ ve | "(-)" | (none | nil) $ | denies $`,
    answers: `no | n | none | nil | nope | false | 0 | ø | absent | <negative> | "(-)" | non | not at all | <resolved>
      | [a :] (no | never) | none (since | in | for | at | now | today | currently | per) [*]{3} | (no | none | <negation>) [<adverb>]{2} [<observed> | known | used | anymore | at (present | this time)]
      | [<patient> | the patient] (den{ies,ied} | (does | did) not | <negation>) [any | all | current | ever] [<evidence> | using | this | it]
      | (no | negative) [<modifier>] <evidence> | (never | non) [a] (smok{er,ed} | drink{er} | drank | user | had) | non{smoker,drinker}`,
    pseudo: `(no | without | not) [any | <modifier>]{3} <change> [(or | nor) [<modifier>] <change>] [(in | of | from) | $ | <copula>]
      | (<partly> | without | <negation> | fail{ed,ure} [of] | (no | without) [<modifier>] <evidence> of | await{,ing} | until
        | (document | ensure | confirm | assess | for)) [<adverb> | <modifier> | been | to]{2} (<resolved> | <resolution> [of])
      | <negation> [<adverb> | been | be]{2} (only | just | without | necessarily | chang{e,ed} | improv{e,ed,ing} | control{,led}
        | reliev{e,ed,ing} | help{,ed,ing} | alleviat{e,ed} | ease{,d} | respond{,ed,ing} | responsive | resolv{e,ing} | compliant
        | adherent | limited to | explain{,ed} | account for | affect{,ed} | worsen{,ed} | stop{,ped} | quit | prevent | bothered
        | (ready | willing | interested | want | wish | able) (to | in) (quit{,ting} | stop{,ping}) | sure (why | what | how) | tolerat{e,ed,ing})
      | [including] (but | and) [is | are] not [necessarily] limited to | (which | that) (include{,s,d} | (would | might | may) (include | suggest | indicate))
      | <copula> [<adverb>] <observed> (to (suggest | indicate) | (in | on | within) | , | or | nor)
      | (gram | coagulase | coag | culture | triple | rh | receptor | node | false | double | o | ab) (negative | neg)
      | negative (pressure | inspiratory | balance | fluid | feelings | thoughts | symptoms | deflection | inotrop{e,ic} | predictive)
      | free (air | fluid | gas | water | t3 | t4 | flap | wall | text | weights) | whether or not | with (or | and) without | no doubt
      | (without | w/o) (difficulty | incident | complication{,s}) ($ | and | <preposition>) | (without | w/o) [iv | intravenous | oral] (contrast | gadolinium)
      | off and on | ^ that is , | not to mention | (y | yes) [or] (n | no) | if not | no matter | not (uncommon | unusual) | no (more | less | fewer) than
      | (do not | "don't") (hesitate | forget) | <inability> [to] [<adverb>] (tell | say)`,
    terminators: '<contrast> | due to | despite | in spite of | until | positive for | "(+)" | + | ☒',
    clauses: `<finite> | <presentation> | <pronoun> | <patient> | <newClause> | which | who | yet | so | given | since | still | only
      | just | there | smoke{s} | drinks | diagnosed | when | then | instead | however | now | , (do | can | with) | and (now | then)`,
    items: `(, | and) (<degree> | a | an | # ⁺ | positive | known | alert | awake | oriented | normal | good | regular | on | history of
        | grade | # (cm | mm) | still)
      | , _ [_]{2} (present | positive | x # | diagnosed | ongoing | since | controlled | stable | improving | worsening) | , _ [_]{2} for <count> (<shortUnit> | <longUnit>)`,
    adjuncts:
      'for | from | with | after | during | following | [<preposition>] <definite> | (related | attributable) to',
  },
  possible: {
    before: `rule out | r/o | (concern{,s,ing,ed} | worrisome | suspicio{us,n} | worry) (for | of) | concern{,s,ed} that | ddx
      | (question | possibility | likelihood | probability) of | differential{,s} [diagnos{is,es}] | considerations include
      | (<inability> | <negation> | difficult | hard | insufficient | to) [possible | able | to | <adverb> | be]{3} <exclude>
      | <inability> [*]{4} <exclude>
      | (evaluat{e,ion} | eval | assess | screen{,ed,ing} | check | test | look{,ing} | investigate) for
      | (may | might | could) [<adverb> | possibly | potentially]{2} (be | have | represent | reflect | indicate | suggest | relate | signify)
      | (<negation> [<adverb>] (certain | sure | clear | known) | unclear | uncertain | unsure | unknown) (if | whether)`,
    near: `possible | possibly | poss | probable | probably | prob | likely | questionable | questionably | suspect{,ed} | presum{ed,ably}
      | presumptive | perhaps | maybe | suggestive of | suggest{s,ing} | equivocal | doubt{,ful} | unlikely | versus | vs | query
      | favo{r,rs,ring,ur,urs} | indeterminate for | consider{,ing} [a diagnosis of] | (thought | felt | believed) to (be | have | represent)`,
    next: '?',
    after: `(<inability> | <negation> | (should | must | to | needs to | yet to) be | being) [be | been | <adverb>]{3} <excluded>
      | (<inability> | (can | could) not) [*]{5} <excluded> | <negation> [be | been] _ <excluded>
      | (difficult | hard | impossible | not possible) to [<adverb>] <exclude> $
      | <copula> [<adverb> | a | an | another | less | more | most | not | thought | felt]{3}
        (possible | suspected | questioned | questionable | considered | doubtful | possibility | consideration | likely | probable
          | favo{red,ured} | equivocal | uncertain | indeterminate | unconfirmed) ($ | given | <preposition> | <contrast>)
      | [<copula>] unlikely | (may | might | could) [<adverb>] be present | (in | on) the differential | less likely $
      | <test> [<copula>] [still] (pending | equivocal | indeterminate | inconclusive)`,
    previous: 'versus | vs | suspected | ~ like',
    answers: `possibl{e,y} | probabl{e,y} | likely | suspected | unknown | unclear | unsure | uncertain | maybe | equivocal | pending
      | indeterminate | questionable | not (sure | known) | "don't know"`,
    pseudo: `(as | when | if | where | whenever) possible | <copula> considered for | no (possible | probable | suspected)
      | (likely | probably | possibly | presumably) (secondary | due | related) to`,
    terminators: '<contrast> | due to | given | from | related to | in the setting of',
    clauses: '<presentation> | <newClause> | which | who | , (<patient> | <finite>) | and <pronoun>',
    adjuncts: 'in (a | this | the) patient | for <definite>',
  },
};
