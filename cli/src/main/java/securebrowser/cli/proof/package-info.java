/**
 * {@code demo} and {@code verify}: a small site with canaries, driven through the installed gate as
 * a caller. Runs as root to register that site, and trusts only what it observes.
 */
@NullMarked
package securebrowser.cli.proof;

import org.jspecify.annotations.NullMarked;
