// Sentence forms and values for the evaluation of the English model. They were written before the training notes,
// and scripts/deid excludes the names below from those notes. A slot is `{TYPE:list}`.

const splitList = (text) => text.trim().split(/\s*[|\n]\s*/);

export const FIRST_NAMES =
  splitList(`Thaddeus|Marisol|Kwabena|Ingrid|Lucille|Desmond|Anjali|Wendell|Noor|Gretchen
  Tobias|Yesenia|Hiroshi|Bernadette|Clifford|Oksana|Jerome|Paulette|Rafael|Siobhan|Dwight|Imelda|Vernon|Colleen
  Ruben|Tamika|Gordon|Lorraine|Mitchell|Daisy|Curtis|Joanne|Xiomara|Leland|Bethany|Farouk`);
export const SURNAMES =
  splitList(`Abernathy|Villanueva|Oyelaran|Lindqvist|Pruitt|Castellano|Raghunathan|Whitaker
  Haddad|Kowalczyk|McAllister|O'Rourke|Takahashi|Delacroix|Stanton|Bondarenko|Gaines|Truong|Fairbanks|Espinoza
  Holloway|Goldfarb|Barker|Yoon|Sizemore|Mbeki|Thornton|Vance|Quintero|Dunlap|Frost|Carver|Hutchins|Zielinski`);
export const CITIES =
  splitList(`Duluth|Tallahassee|Chula Vista|Schenectady|Bozeman|Fort Wayne|Kalamazoo|Lubbock
  Pawtucket|Sioux Falls|Modesto|Chattanooga|Yakima|Baton Rouge|Altoona|Ocala|Tucson|Milwaukee|Cape Girardeau|Nashua`);

export const VALUE_FORMS = {
  person: splitList(
    `<first> <last>|<first> <last>|<first> <initial>.|<first> <initial>. <last>|<initial>. <last>`,
  ),
  first: ['<first>'],
  last: ['<last>'],
  inverted: splitList('<last>, <first>|<last>, <first> <initial>'),
  city: ['<city>'],
  address: splitList(`### <last> Road|#### North <last> Avenue|## Quarry Hill Lane, Apt #|#### W. 43rd St`),
  zip: splitList('4####|9####-####'),
  facility: splitList(`<city> General Hospital|<last> Memorial|St. Brendan's Hospital|<last> Family Clinic
    <city> VA Medical Center|Heron Bay Rehabilitation Center|Our Lady of Fatima Hospital|Tri-Lakes Medical Center
    <city> Children's|Ochsner|Larkspur Manor|Froedtert Hospital|University of Toledo Medical Center|<last> Health`),
  date: splitList(`1/1#/201#|0<digit>/2#/1#|201#-0<digit>-1#|October 1#, 202#|Feb <digit>, 201#|2# June 202#
    August 14th|November 201#|Sept. 22nd, 202#|1#-Mar-202#|11/2#`),
  age: splitList('9#|9#|102'),
  phone: splitList('(41#) 555-01##|60#-555-01##|31#.555.01##|+1 20# 555 01##'),
  email: splitList('<first>.<last>@example.org|<initial><last>##@mail.example.com'),
  url: splitList('https://portal.example.org/u/#####|www.<last>family.example.net'),
  ip: splitList('192.0.2.1#|198.51.100.<digit>'),
  id: splitList('#######|##-###-###|<initial><initial>######|<initial>##-#####|####<initial>###'),
  ssn: ['5##-##-####'],
};

export const NOTE_FORMS = splitList(`
  {NAME:person} drove the patient here and stayed for the whole visit.
  I went over these findings by telephone with Dr. {NAME:last} late on {DATE:date}.
  Her stepson, {NAME:first}, fills the pill organizer each week.
  Mrs. {NAME:last} would prefer to have the study done closer to {LOCATION:city}.
  Outside films from {FACILITY:facility} dated {DATE:date} could not be opened.
  He spent eleven days at {FACILITY:facility} before coming back to us.
  The family has since relocated to {LOCATION:address}, {LOCATION:city} {LOCATION:zip}.
  Messages may be left on {PHONE:phone} after five.
  The pharmacy wants the prior authorization faxed over to {PHONE:phone}.
  A duplicate chart exists under medical record number {ID:id}.
  Coverage lapsed, and the replacement card shows member ID {ID:id}.
  The generator, serial {ID:id}, was interrogated on {DATE:date}.
  His aunt is {AGE:age} years old and still gardens.
  Photographs of the wound were sent from {EMAIL:email} overnight.
  Countersigned: {NAME:inverted}, on {DATE:date}
  According to {NAME:person}, the night nurse, he slept poorly.
  She taught school in {LOCATION:city} until her symptoms began.
  The home readings are posted at {URL:url} and were uploaded from {IP:ip}.
  Registration confirmed the social security number as {ID:ssn}.
  {FACILITY:facility} has a bed and can take him {DATE:date}.
  We owe thanks to {NAME:person}, M.D., for involving us.
  Nothing has changed since {DATE:date}, when {NAME:first} last came in.`);

export const MESSAGE_FORMS = splitList(`
  Is apixaban still reasonable for {NAME:person}, 71, whose creatinine doubled at {FACILITY:facility} on {DATE:date}?
  Which statin suits a 58-year-old from {LOCATION:city} (MRN {ID:id}) who had myalgia on two others?
  Need a taper schedule for Mr. {NAME:last}, out of {FACILITY:facility} since {DATE:date}.
  can someone ring {NAME:first} back on {PHONE:phone} about her INR
  How soon should {NAME:person} repeat the DEXA that Dr. {NAME:last} ordered in {LOCATION:city} on {DATE:date}?
  Does a Wells score of 4 justify CT in my {AGE:age}-year-old, {NAME:person}, now boarding at {FACILITY:facility}?
  FYI {NAME:person} no-showed {DATE:date}, plan number {ID:id}, try {EMAIL:email}
  Any trials near {LOCATION:city} for Crohn's disease that {NAME:first} could join?`);

/** Passages without identifiers that resemble those above. */
export const CLEAN_MESSAGES = splitList(`
  Is apixaban still reasonable at 71 when the creatinine has doubled since 2021?
  Does a Wells score of 4 justify CT in a 67-year-old with Factor V Leiden?
  Which statin suits a 58-year-old Hispanic man with a Framingham risk of 18%?
  How long can a Foley stay in after a Whipple procedure?
  Need a prednisone taper for Bell's palsy, starting at 60 mg.
  Any trials of Skyrizi for Crohn's disease after Humira has failed?
  BP 152/94 on Norvasc 10, strength 4/5, pain 6/10: what next?
  What does the American College of Cardiology advise for NYHA class III?
  Can Lyme disease or Rocky Mountain spotted fever cause a sodium of 128?
  take 1/2 tab at night and recheck in 3 months
  Is a Gleason 3+4 lesion with PSA 6.2 suitable for surveillance at age 74?
  Should Hashimoto's be treated in pregnancy if TSH is 3.1 and T4 is normal?`);
