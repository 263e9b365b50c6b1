/** {@code status}, which tries each part of an install as a caller meets it. */
@NullMarked
package securebrowser.cli.status;

import org.jspecify.annotations.NullMarked;
