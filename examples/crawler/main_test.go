package main

func Example() {
	main()
	// Output:
	// fetched /
	// fetched /blog/
	// skipped /private/ - disallowed by line 2 (Disallow: /private/) in the * group
	// skipped /old - disallowed by line 2 (Disallow: /private/) in the * group
	// fetched /blog/first
}
