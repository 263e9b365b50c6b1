/**
 * The keeper. It runs as the secrets user, and is the only code that reads the token, the stores
 * and the saved logins. It distrusts its arguments, its children, and what a store's program
 * prints. Start at {@link securebrowser.keeper.KeeperMain}, and then read {@code Conversation}.
 */
@NullMarked
package securebrowser.keeper;

import org.jspecify.annotations.NullMarked;
