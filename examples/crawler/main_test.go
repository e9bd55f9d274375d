package main

func Example() {
	main()
	// Output:
	// (the site serves its robots.txt)
	// fetched /
	// fetched /blog/
	// restarting
	// skipped /private/ - disallowed by line 2 (Disallow: /private/) in the * group
	// skipped /old - disallowed by line 2 (Disallow: /private/) in the * group
	// fetched /blog/first
}
