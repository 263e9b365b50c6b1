/**
 * Root's part of {@code demo} and {@code verify}: it registers sites whose secrets are canaries,
 * and tries what each of our users can reach. The sites' servers and the agent run as the caller,
 * in a process that root distrusts.
 */
@NullMarked
package securebrowser.admin.proof;

import org.jspecify.annotations.NullMarked;
