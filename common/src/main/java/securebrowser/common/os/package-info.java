/**
 * Files and child processes, for every user's code. Distrusts the environment, the working
 * directory and the umask: modes are explicit, and children get only what they are given.
 */
@NullMarked
package securebrowser.common.os;

import org.jspecify.annotations.NullMarked;
