/**
 * The saved logins in the secrets user's home, which many keepers use at once. It distrusts values
 * that a browser reports. Start at {@link securebrowser.keeper.logins.LoginFiles}.
 */
@NullMarked
package securebrowser.keeper.logins;

import org.jspecify.annotations.NullMarked;
