// Packages read these as they load, even when they go on to speak HTTP/1.

const words = (text) => text.trim().split(/\s+/);

function addNumbers(prefix, text) {
  for (const [name, number] of words(text).map((word) => word.split('='))) exports[prefix + name] = Number(number);
}

function addNames(prefix, text) {
  for (const word of words(text)) exports[prefix + word.replace(':', '').replaceAll('-', '_').toUpperCase()] = word;
}

addNumbers(
  'HTTP_STATUS_',
  `
  CONTINUE=100 SWITCHING_PROTOCOLS=101 PROCESSING=102 EARLY_HINTS=103 OK=200 CREATED=201 ACCEPTED=202
  NON_AUTHORITATIVE_INFORMATION=203 NO_CONTENT=204 RESET_CONTENT=205 PARTIAL_CONTENT=206 MULTI_STATUS=207
  ALREADY_REPORTED=208 IM_USED=226 MULTIPLE_CHOICES=300 MOVED_PERMANENTLY=301 FOUND=302 SEE_OTHER=303
  NOT_MODIFIED=304 USE_PROXY=305 TEMPORARY_REDIRECT=307 PERMANENT_REDIRECT=308 BAD_REQUEST=400 UNAUTHORIZED=401
  PAYMENT_REQUIRED=402 FORBIDDEN=403 NOT_FOUND=404 METHOD_NOT_ALLOWED=405 NOT_ACCEPTABLE=406
  PROXY_AUTHENTICATION_REQUIRED=407 REQUEST_TIMEOUT=408 CONFLICT=409 GONE=410 LENGTH_REQUIRED=411
  PRECONDITION_FAILED=412 PAYLOAD_TOO_LARGE=413 URI_TOO_LONG=414 UNSUPPORTED_MEDIA_TYPE=415
  RANGE_NOT_SATISFIABLE=416 EXPECTATION_FAILED=417 TEAPOT=418 MISDIRECTED_REQUEST=421 UNPROCESSABLE_ENTITY=422
  LOCKED=423 FAILED_DEPENDENCY=424 TOO_EARLY=425 UPGRADE_REQUIRED=426 PRECONDITION_REQUIRED=428
  TOO_MANY_REQUESTS=429 REQUEST_HEADER_FIELDS_TOO_LARGE=431 UNAVAILABLE_FOR_LEGAL_REASONS=451
  INTERNAL_SERVER_ERROR=500 NOT_IMPLEMENTED=501 BAD_GATEWAY=502 SERVICE_UNAVAILABLE=503 GATEWAY_TIMEOUT=504
  HTTP_VERSION_NOT_SUPPORTED=505 VARIANT_ALSO_NEGOTIATES=506 INSUFFICIENT_STORAGE=507 LOOP_DETECTED=508
  BANDWIDTH_LIMIT_EXCEEDED=509 NOT_EXTENDED=510 NETWORK_AUTHENTICATION_REQUIRED=511
`,
);
addNumbers(
  'NGHTTP2_STREAM_STATE_',
  `
  IDLE=1 OPEN=2 RESERVED_LOCAL=3 RESERVED_REMOTE=4 HALF_CLOSED_LOCAL=5 HALF_CLOSED_REMOTE=6 CLOSED=7
`,
);
addNumbers(
  'NGHTTP2_FLAG_',
  `
  NONE=0 END_STREAM=1 END_HEADERS=4 ACK=1 PADDED=8 PRIORITY=32
`,
);
addNumbers(
  'NGHTTP2_SETTINGS_',
  `
  HEADER_TABLE_SIZE=1 ENABLE_PUSH=2 MAX_CONCURRENT_STREAMS=3 INITIAL_WINDOW_SIZE=4 MAX_FRAME_SIZE=5
  MAX_HEADER_LIST_SIZE=6 ENABLE_CONNECT_PROTOCOL=8 TIMEOUT=4
`,
);
addNumbers(
  'NGHTTP2_',
  `
  ERR_FRAME_SIZE_ERROR=-522 SESSION_SERVER=0 SESSION_CLIENT=1 NO_ERROR=0 PROTOCOL_ERROR=1 INTERNAL_ERROR=2
  FLOW_CONTROL_ERROR=3 STREAM_CLOSED=5 FRAME_SIZE_ERROR=6 REFUSED_STREAM=7 CANCEL=8 COMPRESSION_ERROR=9
  CONNECT_ERROR=10 ENHANCE_YOUR_CALM=11 INADEQUATE_SECURITY=12 HTTP_1_1_REQUIRED=13 DEFAULT_WEIGHT=16
`,
);
addNumbers(
  'DEFAULT_SETTINGS_',
  `
  HEADER_TABLE_SIZE=4096 ENABLE_PUSH=1 MAX_CONCURRENT_STREAMS=4294967295 INITIAL_WINDOW_SIZE=65535
  MAX_FRAME_SIZE=16384 MAX_HEADER_LIST_SIZE=65535 ENABLE_CONNECT_PROTOCOL=0
`,
);
addNumbers(
  'PADDING_STRATEGY_',
  `
  NONE=0 ALIGNED=1 MAX=2 CALLBACK=1
`,
);
addNumbers(
  '',
  `
  MAX_MAX_FRAME_SIZE=16777215 MIN_MAX_FRAME_SIZE=16384 MAX_INITIAL_WINDOW_SIZE=2147483647
`,
);
addNames(
  'HTTP2_HEADER_',
  `
  :status :method :authority :scheme :path :protocol accept-encoding accept-language accept-ranges accept
  access-control-allow-credentials access-control-allow-headers access-control-allow-methods
  access-control-allow-origin access-control-expose-headers access-control-request-headers
  access-control-request-method age authorization cache-control connection content-disposition content-encoding
  content-length content-type cookie date etag forwarded host if-modified-since if-none-match if-range
  last-modified link location range referer server set-cookie strict-transport-security transfer-encoding te
  upgrade-insecure-requests upgrade user-agent vary x-content-type-options x-frame-options keep-alive
  proxy-connection x-xss-protection alt-svc content-security-policy early-data expect-ct origin purpose
  timing-allow-origin x-forwarded-for priority accept-charset access-control-max-age allow content-language
  content-location content-md5 content-range dnt expect expires from if-match if-unmodified-since max-forwards
  prefer proxy-authenticate proxy-authorization refresh retry-after trailer tk via warning www-authenticate
  http2-settings
`,
);
addNames(
  'HTTP2_METHOD_',
  `
  ACL BASELINE-CONTROL BIND CHECKIN CHECKOUT CONNECT COPY DELETE GET HEAD LABEL LINK LOCK MERGE MKACTIVITY
  MKCALENDAR MKCOL MKREDIRECTREF MKWORKSPACE MOVE OPTIONS ORDERPATCH PATCH POST PRI PROPFIND PROPPATCH PUT REBIND
  REPORT SEARCH TRACE UNBIND UNCHECKOUT UNLINK UNLOCK UPDATE UPDATEREDIRECTREF VERSION-CONTROL
`,
);
