/**
 * The commands that edit root's files. They run as root, with none of the caller's code on the
 * class path, and never hold a secret. They distrust the files that they are given, which an agent
 * may have written, and the lessons and permits that a keeper passes on. Start at {@link
 * securebrowser.admin.AdminMain}.
 */
@NullMarked
package securebrowser.admin;

import org.jspecify.annotations.NullMarked;
