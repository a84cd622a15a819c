// Dates as programs and people write them. Those without a zone are shown in local time, so any machine agrees.
const zoned = `2021|2021-03|2021-03-04|2021-02-30|+012021-03-04|-000001-03-04|2021-03-04T05:06Z|2021-03-04t05:06:07z
2021-03-04T05:06:07.1Z|2021-03-04T05:06:07.123456789012Z|2021-03-04T05:06:07+0530|2021-03-04T24:00:00Z|2021T05:06Z
2021-03-04 05:06:07Z|2021-03-04 05:06:07 UTC|2021-03-04 05:06:07+00|2021-03-04 05:06:07.123456-08|2021-03-04 05:06:07 +05:30
2021-03-04 05:06:07 +0000 UTC|2021-03-04 05:06:07 -0700 MST|2021-03-04 05:06 GMT+2|2021-03-04 UTC|2021-03-04Z
Thu, 04 Mar 2021 05:06:07 GMT|Thursday, 04-Mar-21 05:06:07 GMT|Thu, 04-Mar-2021 05:06:07 GMT|4 Mar 2021 05:06 -0330
Thu Mar 04 2021 05:06:07 GMT+0100 (Central European (Standard) Time)|Thu Mar 04 05:06:07 +0000 2021|Thu Mar 4 05:06:07 PST 2021
Mar  4 05:06:07 2021 GMT|March 4, 2021 5:06 PM EDT|3/4/2021, 5:06:07\u202fPM UTC|04/Mar/2021 05:06:07 +0200|4 March 2021 UT-8
Thu Mar 04 2021 05:06:07 GMT+0800 (中国标准时间)|+275760-09-13T00:00:00.000Z|Sat, 13 Sep 275760 00:00:00 GMT`;
const local = `2021-03-04T05:06|2021-03-04 05:06|2021-3-4|2021-03-4|2021-3-4 5:6:7|2021/03/04|2021/3|2021.03.04|2021 03 04|2021,3,4
3/4/2021|3-4-2021|03.04.2021|3/4/21|3/4/49|3/4/50|3/4|3|0|32|99|12345|March 2021|2021 March|March 4|4 March|Sept. 4, 2021
4-Mar-21|Mar-04-2021|2021-Mar-04|04MAR2021|Marching 4 2021|Thu Mar  4 05:06:07 2021|Donnerstag, 4 Mar 2021
March 4, 2021 12:00 AM|March 4, 2021 12:00 pm|3/4/2021 0:30 pm|5:06 PM March 4, 2021|3/4/2021 05:06:07:089|3/4/2021 5:06:07.5
3/4/2021 24:00|3/4/2021 5:|3/4/2021 (noon) 12:00|February 31, 2021|version 2|Room 101|0001-03-04 05:06|1/1/0100|3/4/2021 5:06 7`;
const neither = `|today|March|05:06|13|20210304|20210304T050607Z|1614834367|2021-13-01|2021-03-32|31/12/2021|March 4th, 2021
2021-03-04T05|2021-03-04T05:06:07+05|2021-03-04T05:06:07 Z|2021-03-04T24:00:01Z|2021-03-04T05:06:60Z|2021-03-04T5:06|2021-W09-4
2021-03-04T05:06:07,1Z|-000000-03-04T00:00Z|+275760-09-13T00:00:00.001Z|3/4/2021 13:00 PM|3/4/2021 5 PM|3/4/2021 05:06pm!x
4 Mar 2021 05:06 CET|March 4, 2021 at 5:06 PM|04/Mar/2021:05:06:07 +0200|2021年3月4日|2021-03-04+05:00|v2|4. März 2021|March 4, 2021 12:00pm|1 2 3 4|3/4/2021 5:06 +12345`;

const localFields = (date) =>
  ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'].map((field) => date[`get${field}`]());
for (const [spellings, show] of [
  [zoned, (date) => date.toJSON()],
  [local, (date) => localFields(date).join(' ')],
  [neither, Number],
]) {
  for (const text of spellings.split(/[|\n]/)) {
    const date = new Date(text);
    console.log(text, '=>', show(date), Object.is(Date.parse(text), date.getTime()));
  }
}
console.log(require('node:vm').runInNewContext('Date.parse("2021-03-04 05:06:07.123456-08")'));
