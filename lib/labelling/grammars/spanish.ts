// Accents are optional in notes, so a word here also matches without them.

import type { Grammar } from '../grammar.js';

const DEFINITIONS: Grammar['definitions'] = {
  adverb: `completamente | totalmente | claramente | definitivamente | actualmente | previamente | tampoco | ya | aún | todavía | muy
    | más | menos | bien | del todo | razonablemente | prácticamente | también`,
  modifier: `clar{o,a,os,as} | significativ{o,a,os,as} | evidente{,s} | aparente{,s} | nuev{o,a,os,as} | otr{o,a,os,as} | franc{o,a}
    | gran{,des} | ning{ún,una} | relevante{,s} | apenas | previ{o,a,os,as}`,
  determiner: 'el | la | los | las | un | una | unos | unas | su | sus | este | esta | algún | alguna',
  clitic: 'se | le | lo | me | nos',
  copula:
    'es | son | era | eran | fue | fueron | sido | ser | siendo | est{á,án,aba,aban,ar,ado} | result{a,an,ó,aron,ando}',
  auxiliary: 'ha | han | había | habían | he | hemos | haber | habiendo | hay | hubo',
  negation: 'no | nunca | jamás | tampoco',
  patient: 'paciente | enferm{o,a} | ella',
  preposition:
    'de | del | a | al | en | con | por | para | tras | desde | durante | sobre | hasta | ante | entre',
  observe: `observ{a,an,ó,aron,ando,amos,ado,arse} | apreci{a,an,ó,aron,ando,amos,ado,arse} | objetiv{a,an,ó,aron,ando,amos,ado,arse}
    | evidenci{a,an,ó,aron,ando,amos,ado,arse} | identific{a,an,ó,aron,ando,amos,ado} | detect{a,an,ó,aron,ando,amos,ado}
    | visualiz{a,an,ó,aron,ando,amos,ado} | palp{a,an,o} | auscult{a,an,o} | m{uestra,uestran,ostró,ostraron,ostrando} | ve{,n,o}`,
  have: `present{a,an,ó,aba,ado,ando,ar} | ref{iere,ieren,ería,irió,iriendo,erir} | tiene | tenía | tuvo | tenido | existe{,n}
    | aqueja | cuenta | comenta | precis{a,ó,ado,ando} | padece | sufr{e,ió,ido} | toma | asocia | acompaña`,
  evidence: `evidencia{,s} | signo{,s} | dato{,s} | síntoma{,s} | clínica | hallazgo{,s} | imagen | imágenes | antecedente{,s} | historia
    | episodio{,s} | criterios | presencia | indicios`,
  test: 'test | prueba{,s} | serología{,s} | cultivo{,s} | pcr | antígeno{,s} | anticuerpos | resultado{,s} | estudio',
  contrast: `pero | aunque | sino | salvo | excepto | exceptuando | a excepción | sin embargo | no obstante | si bien | a pesar | pese a
    | aparte de | porque | ya que | por lo (que | cual) | debido a | dado que | puesto que | mientras`,
  presentation: `acude | acudió | ingresa | ingresó | consulta por | actualmente | ahora | hoy | inicia | comienza | persiste{,n}`,
  negative: 'negativ{o,a,os,as} | neg | indetectable{,s} | no reactiv{o,a}',
  can: 'pued{e,en,a,an,o} | podría{,n} | pudiera{,n} | pudiese | pudiendo | podemos | poder | podía{,n} | pudo',
  relative: `madre | padre{,s} | herman{o,a,os,as} | hij{o,a,os,as} | abuel{o,a,os,as} | tí{o,a,os,as} | prim{o,a,os,as}
    | sobrin{o,a,os,as} | niet{o,a,os,as} | espos{o,a} | marido | su mujer | pareja | familiares | compañer{o,a} | amig{o,a}`,
  duration: 'hora{,s} | día{,s} | semana{,s} | mes{,es} | año{,s}',
};

export const SPANISH: Grammar = {
  definitions: DEFINITIONS,
  classes: {
    and: 'y | e',
    or: 'o | u | ni',
    connectives: '<determiner> | sin | no | que | niega',
    prepositions: '<preposition>',
    light: `<adverb> | <modifier> | <determiner> | <clitic> | <copula> | <auxiliary> | <observe> | <have> | <evidence> | <test> | <can>
      | <patient> | relación | sugestiv{o,a,os,as} | compatible{,s}`,
    finiteVerbs: '<have> | <observe> | <auxiliary> | es | son | fue | fueron',
    singularVerbs: 'es | fue | ha | resultó',
    boundPrefixes: 'pre | pseudo | seudo | anti | hiper | hipo | peri | sub',
    yes: 'sí | si',
    no: 'no | niega | nunca',
    unknown: 'desconocido',
    yesColumns: 'sí | si | presente | positivo',
    noColumns: 'no | ausente | negativo',
    fillers:
      'de | del | es | era | fue | está | a | al | hasta | actual | nivel{,es} | valor{,es} | cifras | elevad{o,a} | baj{o,a} | torno',
    dateIntroducers: 'en | el | desde | hace',
    durationUnits: '<duration> | veces',
    rangeIntroducers: 'ref | referencia | rango | normal | vn',
    languageMarkers: `de | del | la | los | las | el | en | con | sin | por | para | que | una | ni | es | se | niega | refiere | presenta
      | paciente | años | antecedentes | fiebre | dolor | tiene | negativ{o,a,os,as} | posible | sospecha | descart{a,ar,ado} | madre | padre`,
  },
  triggers: {
    negated: {
      before: `<negation> | sin | ni | ning{ún,una,uno} | nieg{a,an} | neg{ó,aba,ando} | (ausencia | falta | libre{,s} | nada) de
        | descart{a,an,ó,aron,ando,amos,ándose} | <auxiliary> descartado | <negative> para | (desaparición | resolución) [complet{a} | progresiva | espontánea] (de | del)
        | (<negation> | sin | ni | ning{ún,una}) [*]{4} (sugestiv{o,a,os,as} | sugerente{,s} | sug{iere,ieren,iera,ieran} | compatible{,s} con)
        | (nieg{a,an} | descart{a,an,ó,aron} | ausencia de) _ [[,] _]{6} (y | e)
        | en (vez | lugar) de | (imposibilidad | incapacidad | incapaz) (de | para)`,
      near: 'descartad{o,a,os,as} | ausente{,s} | ced{e,en,ió,iendo,ido} | ces{a,ó,ado} | desaparec{e,en,ió,iendo,ido} | suspend{e,en,ió,er} | retir{a,an,ó,ar}',
      next: '- | "(-)"',
      after: `[<copula>] <negative> | descartad{o,a,os,as} | se descart{a,an,ó,aron} $ | resuelt{o,a,os,as} | que [<auxiliary>] (ced{e,en,ió,ido} | desaparec{e,en,ió,ido})
        | <auxiliary> (cedido | desaparecido) $`,
      previous: 'ausente{,s} | "(-)" | no $',
      answers:
        'no | ningun{o,a} | nunca | niega | ausente{,s} | <negative> | no (refiere | presenta | conocid{o,a,os,as}) | "(-)"',
      pseudo: `no (solo | solamente | obstante) | sin (embargo | duda) | gram <negative> | (con | y) o sin | o no | dieta sin sal
        | sin [<modifier>] (cambios | mejoría) (en | del | de) (el | la | los | las | su)`,
      terminators: '<contrast> | sí | "(+)" | + | ☒',
      clauses: `<presentation> | (, [y] | y) (<have> | <observe> | <clitic> | <auxiliary> | <copula> | con | <determiner>) | , (con | que | si)
        | , [_] (probable{,s} | posible{,s} | compatible{,s} | <can> | acompañad{o,a}) | cuando | siendo | presentando | y [_]{2} (normal{,es} | positiv{o,a})`,
      items:
        ', (leve{,s} | liger{o,a} | discret{o,a} | buen{,a} | moderad{o,a}) | y | e | , _ [_]{2} (normal{,es} | conservad{o,a,os,as} | positiv{o,a})',
      adjuncts: 'con | tras | desde | por | durante',
    },
    possible: {
      before: `sospech{a,as,ar,ando,ándose,ó,oso,osa,osos,osas} | (a | para) descartar | descartar | diagnóstico diferencial | posibilidad{,es} de
        | (no | sin) [<clitic>] (<can> | permite{,n} | es posible) [<adverb>] (descartar{,se} | excluir{,se} | asegurar | precisar)
        | no [se] (descart{a,an,o,amos} | descartable) | (sugestiv{o,a,os,as} | sugerente{,s}) [de] | sug{iere,ieren,erir,iriendo,ería}
        | compatible{,s} [con] | [no] (parec{e,en,ía,er,iendo} | impresion{a,an,aba,ando}) | <can> | orient{a,an} (a | hacia) | valorar
        | orientación diagnóstica | (pienso | pensamos | creemos | creo | pensar) (que | en) | interpret{a,ó,ado,ada} como | desconocemos
        | no (sabe{,n} | recuerda | queda claro | está claro) si | duda{,s} (de | si | entre | sobre) | se desconoce`,
      near: `posibl{e,es,emente} | probabl{e,es,emente} | dudos{o,a,os,as} | presunt{o,a} | presumible{,mente} | supuest{o,a} | quizá{,s}
        | tal vez | aparent{e,es,emente} | vs | versus | improbable | (no | sin) [<clitic>] [<observe> | <have> | hay] (clar{o,a,os,as} | aparente{,s})`,
      next: '?',
      after:
        'no [se] <can> [ser] (descartarse | descartar | descartad{o,a}) $ | a descartar $ | (aparente{,s} | dudosamente) $',
      previous:
        'probable{,s} | posible{,s} | dudos{o,a,os,as} | vs | versus | no (clar{o,a} | filiad{o,a}) | inciert{o,a} | desconocid{o,a}',
      answers: 'posible | probable | dudos{o,a} | desconocid{o,a} | no sabe',
      pseudo: '(lo antes | si es | en lo) posible',
      terminators: '<contrast>',
      clauses:
        '<presentation> | (, [y] | y) (<have> | <clitic> | <auxiliary>) | , (con | que | sin | no) | sin | se',
    },
    historical: {
      before: 'antecedente{,s} [personales] | historia (de | previa) | ap :',
      near: 'ex | antigu{o,a,os,as} | dej{ó,ado} de | abandonó | intervenid{o,a} de | operad{o,a} de',
      previous: 'previ{o,a,os,as} | antigu{o,a,os,as}',
      after: 'hace [*]{2} (años | año | meses) | en (la infancia | la juventud | el pasado) | en # $',
      answers: 'ex [_] | exfumador{,a} | en el pasado',
      pseudo: 'desde hace [*]{2} <duration> | antecedentes familiares',
      terminators: '<contrast> | <presentation>',
    },
    hypothetical: {
      before: `si | en caso de | riesgo{,s} de | para (prevenir | evitar) | (prevención | profilaxis) (de | del) | vigilar | signos de alarma
        | ante cualquier | <can> (causar | producir | provocar | aparecer)`,
      pseudo: 'si (bien | precisa | que | refiere) | , si',
      terminators: '<contrast>',
    },
    family: {
      before: '<relative> | (antecedente{,s} | historia) familiar{,es}',
      after: 'en [<determiner>] (<relative> | familia)',
      answers: '<relative> [y <relative>]',
      pseudo: `(con | por | según | a) [<determiner>] <relative>
        | <relative> [<clitic>] (refiere{,n} | comenta{,n} | dice{,n} | cuenta{,n} | nota{,n} | trae{,n} | observa{,n} | relata{,n})`,
      terminators: '<presentation> | <patient> | pero | aunque',
    },
  },
};
