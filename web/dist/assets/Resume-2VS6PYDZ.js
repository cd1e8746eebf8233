import{a as o}from"./chunk-2JC3ZJLN.js";import"./chunk-OXPCDVJR.js";import"./chunk-RJW7CDA7.js";export{o as Resume};
