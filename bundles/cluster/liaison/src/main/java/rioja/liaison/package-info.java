@org.jspecify.annotations.NullMarked
package rioja.liaison;
