/** What a chassis keeps in the store, and its local copy. */
package rioja.records;
