const { lazyProperties } = require('internal/lazy');

lazyProperties(exports, {
  BroadcastChannel: () => require('internal/messaging/broadcast').BroadcastChannel,
  MessageChannel: () => require('internal/messaging/port').MessageChannel,
  MessageEvent: () => require('internal/messaging/event').MessageEvent,
  MessagePort: () => require('internal/messaging/port').MessagePort,
});
