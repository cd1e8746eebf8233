import{a as o}from"./chunk-73AYED6Y.js";import"./chunk-4E5BWO5U.js";import"./chunk-P4Y7HZGZ.js";export{o as Resume};
