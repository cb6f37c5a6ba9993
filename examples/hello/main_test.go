package main

func Example() {
	main()
	// Output:
	// the orc falls
	// alive: false
}
