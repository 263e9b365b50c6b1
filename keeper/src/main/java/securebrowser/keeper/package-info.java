/**
 * The login helper. Runs as the secrets user. {@link securebrowser.keeper.LoginMain} is reached
 * without a password, so it distrusts its arguments and input and never shows a browser; {@link
 * securebrowser.keeper.PersonMain} is reached only by root. Start at {@code Attempt.run}.
 */
@NullMarked
package securebrowser.keeper;

import org.jspecify.annotations.NullMarked;
