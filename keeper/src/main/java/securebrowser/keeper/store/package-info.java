/**
 * Secret stores, behind their back-off. It runs as the secrets user, and distrusts what {@code op}
 * and {@code pass} print: their messages are classified, never passed on. Start at {@link
 * securebrowser.keeper.store.Stores}.
 */
@NullMarked
package securebrowser.keeper.store;

import org.jspecify.annotations.NullMarked;
