/**
 * Reads the audit trail's entries and words them, for {@code log} as the caller and for the live
 * view as the gate user. An entry may quote a page, so its texts are made fit for one line.
 */
@NullMarked
package securebrowser.log;

import org.jspecify.annotations.NullMarked;
