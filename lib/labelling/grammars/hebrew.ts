// Any of these words can take a prefix, so words that only resemble a prefixed trigger are pseudo-triggers.

import type { Grammar } from '../grammar.js';

export const HEBREW: Grammar = {
  definitions: {
    contrast: 'אבל | אך | אולם | אלא | למרות | מלבד | למעט | פרט | חוץ | עקב | בגלל | בשל | אשר',
    presentation: 'התקבל | התקבלה | פנה | פנתה | הגיע | הגיעה | אושפז | אושפזה | כעת | עכשיו',
    negation: 'לא | אינו | אינה',
    patient: 'המטופל | המטופלת | החולה',
    relative: `אמו | אמה | אמא | אימו | אימה | האם | אביו | אביה | אבא | האב | אחיו | אחיה | אחותו | אחותה | בנו | בנה | בתו
      | בתה | הוריו | הוריה | סבו | סבא | סבתו | סבתה | סבתא | דודו | דודתו | דודתה | אשתו | בעלה`,
  },
  classes: {
    and: 'וכן',
    or: 'או',
    connectives: 'של | עם | ללא | לא | אין | שולל | שוללת',
    yes: 'כן',
    no: 'לא',
    yesColumns: 'כן',
    noColumns: 'לא',
    fillers: 'היה | הייתה | היתה | הוא | של | ברמה | בערך | סביב | אחרון | עלה | ירד | ל | כ',
    dateIntroducers: 'לפני | בתאריך | מתאריך',
    durationUnits: 'שעות | ימים | שבועות | חודשים | שנים',
  },
  triggers: {
    negated: {
      before: `ללא | <negation> | אין | בלי | שולל | שוללת | שוללים | שלל | שללה | מכחיש | מכחישה | איננו | איננה | היעדר | העדר`,
      near: 'נשלל | נשללה | נשללו',
      after: 'נשלל | נשללה | נשללו | חלף | חלפה | חלפו',
      previous: 'שלילי | שלילית | שליליים | שליליות',
      answers: 'לא | אין | ללא | שולל | שוללת | שלילי | שלילית',
      terminators: '<contrast> | <presentation> | יש | עם | ומתלונן | ומתלוננת | וסובל | וסובלת',
      pseudo: `(ללא | אין) (שינוי | שיפור | החמרה | ספק) | <negation> (מאוזן | מאוזנת) | לא רק | גרם שלילי | מלא | כלא | הלא
        | כבלי | שבלי`,
    },
    possible: {
      before: 'חשד | לשלול | לשלילת | אבחנה מבדלת | (לא ניתן | אי אפשר | אין) לשלול',
      near: 'ייתכן | יתכן | אולי | כנראה | ככל הנראה | חשוד | חשודה | ספק | לא (נשלל | נשללה)',
      after: 'לא (נשלל | נשללה)',
      previous: 'אפשרי | אפשרית | בשאלה',
      terminators: '<contrast> | <presentation>',
      pseudo: 'מספק',
    },
    historical: {
      before: 'ברקע | בעברו | בעברה | היסטוריה של | מחלות רקע | מצב לאחר',
      near: 'בעבר',
      after: 'בעבר | בילדות | בילדותו | בילדותה',
      terminators: '<contrast> | <presentation>',
    },
    hypothetical: {
      before: 'אם | במקרה של | במידה | באם | למניעת | סיכון',
      terminators: '<contrast>',
      pseudo: 'במידה (קלה | בינונית | רבה | ניכרת)',
    },
    family: {
      before: '<relative> | היסטוריה משפחתית | סיפור משפחתי | רקע משפחתי | במשפחה',
      after: 'אצל <relative> | במשפחה | במשפחתו | במשפחתה',
      terminators: '<presentation> | <patient> | אבל | אך | אולם',
      pseudo: '(לדברי | עם | בליווי) <relative> | כאביו | כאביה | לבנה | מבנה | האמה | באמה | שבתה | כאב',
    },
  },
};
