/**
 * A key-value store that is replicated by Raft. Start at {@link
 * dev.gyre.examples.store.StoreServer}.
 */
@NullMarked
package dev.gyre.examples.store;

import org.jspecify.annotations.NullMarked;
