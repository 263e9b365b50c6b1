/**
 * A child's end of the line to its keeper. It runs as the login user and the gate user, and as root
 * in {@code verify}. What may be asked is in {@link securebrowser.common.Request}.
 */
@NullMarked
package securebrowser.line;

import org.jspecify.annotations.NullMarked;
