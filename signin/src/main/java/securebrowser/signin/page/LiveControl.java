package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import securebrowser.pages.Control;

/** A control in the live page. Its frame is the browser's word, never the page's. */
record LiveControl(Control control, Frame frame, ElementHandle element) {}
