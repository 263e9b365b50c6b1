/**
 * The keeper. It runs as the secrets user, and is the only code that reads the token, the stores
 * and the saved logins. It distrusts its arguments, since {@link securebrowser.keeper.LoginMain}
 * and {@link securebrowser.keeper.GateKeeperMain} are reached without a password, and it distrusts
 * its children, which meet pages and agents. Start at {@code Conversation}.
 */
@NullMarked
package securebrowser.keeper;

import org.jspecify.annotations.NullMarked;
