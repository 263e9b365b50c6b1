/**
 * Works out a site file's keys from what a person did. It is pure, and all that it knows of a page
 * comes from that page's script, which can lie. Start at {@link
 * securebrowser.signin.teach.LessonBuilder}.
 */
@NullMarked
package securebrowser.signin.teach;

import org.jspecify.annotations.NullMarked;
