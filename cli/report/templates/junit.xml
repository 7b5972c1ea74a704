<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="samebits" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}" time="0">
{{#suites}}
  <testsuite name="{{name}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skipped}}" time="0">
{{#cases}}
    <testcase classname="{{class_name}}" name="{{name}}" time="0">
      {{#outcome}}<{{outcome}} message="{{message}}">{{/outcome}}{{^outcome}}<system-out>{{/outcome}}{{#lines}}{{.}}
{{/lines}}{{#outcome}}</{{outcome}}>{{/outcome}}{{^outcome}}</system-out>{{/outcome}}
    </testcase>
{{/cases}}
  </testsuite>
{{/suites}}
</testsuites>
