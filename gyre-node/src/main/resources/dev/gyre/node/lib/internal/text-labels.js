// The encodings of the Encoding Standard: each one's name, the JDK's charset for it, and its other labels.
const { codedError } = require('internal/errors');

const iso = (part, labels) => [`iso-8859-${part}`, `ISO-8859-${part}`, `iso8859-${part} iso8859${part} ${labels}`];
const windows = (page, labels = '') => [`windows-${page}`, `windows-${page}`, `cp${page} x-cp${page} ${labels}`];

const ENCODINGS = [
  ['utf-8', 'UTF-8', 'utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8'],
  ['utf-16le', 'UTF-16LE', 'utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2'],
  ['utf-16be', 'UTF-16BE', 'unicodefffe'],
  ['ibm866', 'IBM866', '866 cp866 csibm866'],
  iso(2, 'iso_8859-2 iso_8859-2:1987 csisolatin2 iso-ir-101 l2 latin2'),
  iso(3, 'iso_8859-3 iso_8859-3:1988 csisolatin3 iso-ir-109 l3 latin3'),
  iso(4, 'iso_8859-4 iso_8859-4:1988 csisolatin4 iso-ir-110 l4 latin4'),
  iso(5, 'iso_8859-5 iso_8859-5:1988 csisolatincyrillic cyrillic iso-ir-144'),
  iso(6, 'iso_8859-6 iso_8859-6:1987 arabic asmo-708 csisolatinarabic ecma-114 iso-ir-127 iso-8859-6-e iso-8859-6-i'),
  iso(7, 'iso_8859-7 iso_8859-7:1987 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 sun_eu_greek'),
  iso(8, 'iso_8859-8 iso_8859-8:1988 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 visual'),
  ['iso-8859-8-i', 'ISO-8859-8', 'csiso88598i logical'],
  iso(13, ''),
  iso(15, 'iso_8859-15 csisolatin9 l9'),
  iso(16, ''),
  ['koi8-r', 'KOI8-R', 'cskoi8r koi koi8 koi8_r'],
  ['koi8-u', 'KOI8-U', 'koi8-ru'],
  ['macintosh', 'x-MacRoman', 'csmacintosh mac x-mac-roman'],
  ['x-mac-cyrillic', 'x-MacUkraine', 'x-mac-ukrainian'],
  ['windows-874', 'x-windows-874', 'dos-874 iso-8859-11 iso8859-11 iso885911 tis-620'],
  ...[1250, 1251, 1253, 1255, 1256, 1257, 1258].map((page) => windows(page)),
  windows(
    1252,
    'ansi_x3.4-1968 ascii cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 ' +
      'iso_8859-1:1987 l1 latin1 us-ascii',
  ),
  windows(1254, 'csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5'),
  ['gbk', 'GB18030', 'chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk'],
  ['gb18030', 'GB18030', ''],
  ['big5', 'Big5-HKSCS', 'big5-hkscs cn-big5 csbig5 x-x-big5'],
  ['euc-jp', 'EUC-JP', 'cseucpkdfmtjapanese x-euc-jp'],
  ['iso-2022-jp', 'ISO-2022-JP', 'csiso2022jp'],
  ['shift_jis', 'windows-31j', 'csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis'],
  [
    'euc-kr',
    'x-windows-949',
    'cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949',
  ],
];

function lookUp(label) {
  const wanted = label.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '').toLowerCase();
  const found = ENCODINGS.find(([name, , labels]) => name === wanted || labels.match(/\S+/g)?.includes(wanted));
  if (found) return { encoding: found[0], charset: found[1] };
  throw codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
}

module.exports = { lookUp };
