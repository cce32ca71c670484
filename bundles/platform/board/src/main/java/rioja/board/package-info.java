/** The board's identity and its local files. */
package rioja.board;
