/**
 * Commands that look at or change an install. They run as the caller, or as root where they write
 * settings; then they distrust the files that they are given, which an agent may have written.
 */
@NullMarked
package securebrowser.cli.admin;

import org.jspecify.annotations.NullMarked;
