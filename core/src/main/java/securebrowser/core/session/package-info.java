/**
 * What the secrets user keeps in its home: saved sessions, the audit trail and the list of running
 * gates. Runs as the secrets user, in many processes at once. Distrusts values that a browser
 * reports. Start at {@link securebrowser.core.session.Sessions}.
 */
@NullMarked
package securebrowser.core.session;

import org.jspecify.annotations.NullMarked;
