/**
 * The login helper. Runs as the secrets user. {@link securebrowser.login.LoginMain} is reached
 * without a password, so it distrusts its arguments and input and never shows a browser; {@link
 * securebrowser.login.PersonMain} is reached only by root. Start at {@code Login.run}.
 */
@NullMarked
package securebrowser.login;

import org.jspecify.annotations.NullMarked;
