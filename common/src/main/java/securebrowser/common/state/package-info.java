/**
 * What the secrets user keeps in its home: saved sessions, the audit trail and the list of running
 * gates. Runs as the secrets user, in many processes at once. Distrusts values that a browser
 * reports. Start at {@link securebrowser.keeper.logins.LoginFiles}.
 */
@NullMarked
package securebrowser.common.state;

import org.jspecify.annotations.NullMarked;
